"""What a reader does in more than one smoke test."""

import json

RULE = "def update_ball(ball, width, height): ball.x = 321"


def edit_rule(tab):
    tab.press("rule.edit")
    tab.type_over(".cm-content", RULE)
    tab.press("rule.run")
    tab.until(lambda: tab.value("x") == "321", "the rule to run")


def build_scene(tab):
    tab.choose("sandbox.scene", "empty")
    tab.press("sandbox.add_ball")
    tab.fill("sandbox.vx", 123.5)


def saved_speeds(tab):
    tab.choose("sandbox.tab", "keep")
    name, text = tab.download("sandbox.save")
    assert name.endswith(".json")
    return [ball["vx"] for ball in json.loads(text)["balls"]]
