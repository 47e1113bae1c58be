import inspect
import re

import pytest

from carom.core import classic
from carom.lab.kit.learner_code import TIME_LIMIT
from tests.lab.harness import Reader
from tests.lab.lessons.solutions import SOLUTIONS

HEAD = "def update_ball(ball, width, height):\n"
SLIDE = HEAD + "    ball.x += 1\n"


def run(reader, source, button="rule.run"):
    workbench = reader.lesson.workbench
    workbench.editor_state = "open"
    workbench.edit(source)
    reader.press(button)
    return reader["rule.status"].text


def check(page, source):
    reader = Reader(page, clock_step=1e-6)
    run(reader, source, "exercise.check")
    return reader, reader["exercise.result"]


def moved_by_a_step(reader):
    x, y = reader["x"].value, reader["y"].value
    reader.press("step")
    return reader["x"].value - x, reader["y"].value - y


@pytest.fixture
def reader():
    return Reader("bounce", clock_step=1e-3)


def test_the_source_on_show_is_the_modules(reader):
    shown = reader.lesson.workbench.draft
    assert shown.startswith("def update_ball(")
    assert inspect.getsource(classic).endswith(shown)


def test_run_swaps_the_rule_in_and_restore_can_be_taken_back(reader):
    assert run(reader, SLIDE) == "Your rule is running."
    assert moved_by_a_step(reader) == (1, 0)
    reader.press("rule.restore")
    assert moved_by_a_step(reader) == (5, 5)
    reader.press("rule.bring_back")
    assert reader.lesson.workbench.draft == SLIDE
    assert moved_by_a_step(reader) == (5, 5)


def test_print_shows_once_for_each_call_and_only_its_tail_is_kept(reader):
    run(reader, "print('ready')\n" + SLIDE + "    print('<b>', ball.x)\n")
    reader.press("step")
    assert reader["rule.output"].text == "ready\n<b> 101"
    for _ in range(200):
        reader.press("step")
    assert reader["rule.output"].text.splitlines() == [f"<b> {x}" for x in range(242, 302)]


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("    pass\n    if ball.x\n", 3, "SyntaxError: expected ':'"),
        ("ball.x = 1\n", 2, "IndentationError"),
        ("    ball.x += 1，\n", 2, "invalid character '，'"),
        ("    pass\nreturn 1\n", 3, "'return' outside function"),
        ("    pass\n    ball.x = 1 / 0\n", 3, "ZeroDivisionError"),
        ("    ball.x = float('nan')\n", 2, "x must be finite"),
        ("    ball.r = -3\n", 2, "r must not be negative"),
        ("    ball.speed = 3\n", 2, "no speed"),
        ("    raise SystemExit\n", 2, "SystemExit"),
        ("    input()\n", 2, "input() would stop the page"),
        ("    del ball.x\n", None, "AttributeError"),
        ("    pass\ndel update_ball\n", None, "must define a function called update_ball"),
        ("    pass\ndef update_ball(): pass\n", None, "takes 0 positional arguments"),
    ],
)
def test_an_error_names_its_line_and_the_last_good_rule_goes_on(reader, body, line, words):
    run(reader, SLIDE)
    status = run(reader, HEAD + body)
    assert words in status
    assert status.startswith(f"Line {line}: ") == (line is not None)
    assert reader.lesson.workbench.fault_line == line
    assert moved_by_a_step(reader) == (1, 0)


def test_runaway_recursion_is_an_error():
    status = run(Reader("bounce", clock_step=0), HEAD + "    update_ball(ball, width, height)\n")
    assert "RecursionError" in status


def test_a_late_error_falls_back_with_no_half_made_tick(reader):
    run(reader, SLIDE)
    run(reader, HEAD + "    ball.y += 10\n    assert ball.y < 125\n")
    assert [moved_by_a_step(reader) for _ in range(4)] == [(0, 10), (0, 10), (1, 0), (1, 0)]
    assert reader["rule.status"].text.startswith("Line 3: AssertionError")


@pytest.mark.parametrize(
    "body",
    [
        "    while True: pass",
        "    for _ in iter(int, 1): continue",
        "    sum(1 for _ in iter(int, 1))",
        "    [0 for _ in iter(int, 1) if False]",
        "    any(iter(lambda: 0, 1))",
        "    while True:\n        try:\n            while True: pass\n        except: pass",
        "    try:\n        while True: print('again')\n    except BaseException: pass",
        "    def f(n): return n and f(n - 1) + f(n - 1)\n    f(90)",
        "    pass\nwhile 1: pass",
    ],
)
def test_an_endless_loop_is_stopped(reader, body):
    assert "ran for too long" in run(reader, HEAD + body)
    assert TIME_LIMIT < reader.host.time < 1  # on the test's own clock
    assert moved_by_a_step(reader) == (5, 5)


def test_an_edit_outlives_the_page_but_waits_to_be_run(reader):
    run(reader, SLIDE)
    again = Reader("bounce", storage=reader.host.storage)
    assert again.lesson.workbench.draft == SLIDE
    assert moved_by_a_step(again) == (5, 5)
    again.press("rule.run")
    assert moved_by_a_step(again) == (1, 0)
    again.press("rule.restore")
    assert "rule.run" not in Reader("bounce", storage=reader.host.storage).widgets()


def test_blocked_storage_is_said(reader):
    reader.host.storage_works = False
    reader.lesson.workbench.edit(SLIDE)
    assert "will not keep it" in reader["rule.status"].text


@pytest.mark.parametrize("page", ["circles", "tunnelling"])
def test_a_forgotten_return_is_named(page):
    reader = Reader(page)
    source = reader.lesson.workbench.draft.replace("return ", "")
    assert "must return True or False, but it returned None" in run(reader, source)


@pytest.mark.parametrize(
    "body", ["pass", "a.vx = b.vx = 0", "a.mass = -1", "a.vx *= -3; b.vx *= -3", "a.x = b.x"]
)
def test_no_response_rule_stalls_the_lesson(body):
    reader = Reader("response", clock_step=0)
    run(reader, f"def collide(a, b, nx, ny, restitution):\n    {body}\n")
    assert reader.lesson.verdict().text
    reader.press("play")
    reader.run(300, rate=10)
    assert all(0 < body.x < 640 and body.mass > 0 for body in reader.lesson.state.pair)


@pytest.mark.parametrize("page", SOLUTIONS)
def test_a_right_answer_passes_and_the_original_does_not(page):
    reader, result = check(page, SOLUTIONS[page])
    assert result.tone == "good"
    assert check(page, reader.lesson.workbench.original_source)[1].tone == "bad"


@pytest.mark.parametrize(
    ("page", "source"),
    [
        (
            "bounce",
            HEAD
            + """\
    ball.x += ball.vx; ball.y += ball.vy
    if not ball.r <= ball.x <= width - ball.r:
        ball.vx = -ball.vx; ball.x = max(ball.r, min(ball.x, width - ball.r))
    if not ball.r <= ball.y <= height - ball.r:
        ball.vy = -ball.vy; ball.y = max(ball.r, min(ball.y, height - ball.r))
""",
        ),
        ("bounce", SOLUTIONS["bounce"].replace(" + ball.vx", "").replace(" + ball.vy", "")),
        (
            "tunnelling",
            """\
def hits_wall(ball, dx, wall):
    left = min(ball.x, ball.x + dx) - ball.r
    return overlaps(Rect(left, ball.y - ball.r, abs(dx) + 2 * ball.r, 2 * ball.r), wall)
""",
        ),
        (
            "tunnelling",
            "from carom import sweep\n"
            "def hits_wall(ball, dx, wall): return sweep(ball, (dx, 0), wall) is not None\n",
        ),
    ],
)
def test_other_right_answers_pass(page, source):
    assert check(page, source)[1].tone == "good"


@pytest.mark.parametrize(
    ("page", "right", "wrong", "words"),
    [
        ("bounce", "ball.vy = -abs(ball.vy)", "ball.vy *= -1", "Case 6 of 8.*stuck"),
        ("bounce", "ball.vx = abs(ball.vx)", "pass", "through it"),
        ("bounce", "ball.vx = abs(ball.vx)", "ball.vx = 0", "speed changes"),
        ("bounce", "width - ball.r", "width / 2", "wall to wall"),
        ("bounce", "ball.x += ball.vx", "pass", "should move by"),
        ("circles", "abs(ar - br)", "ar - br", "Case 4 of 9.*says True"),
        ("circles", "< ar + br", "<= ar + br", "Case 8 of 9"),
        ("circles", "abs(ar - br) <", "abs(ar - br) <=", "Case 9 of 9"),
        ("circles", "abs(ar - br)", "max(ar, br)", "says False"),
        ("tunnelling", "math.ceil(abs(dx) / ball.r)", "10", "Case 3 of 8.*says False"),
        ("tunnelling", "abs(dx)", "dx", "Case 4 of 8"),
        ("tunnelling", "ball.y, ball.r)", "112, ball.r)", "Case 5 of 8.*has not touched"),
        ("response", "a.vy = b.vy =", "b.vy =", "different velocities"),
        ("response", "/ (a.mass + b.mass)", "/ 2", "Case 2 of 5.*momentum has changed"),
    ],
)
def test_a_wrong_answer_is_told_why(page, right, wrong, words):
    assert right in SOLUTIONS[page]
    assert re.search(words, check(page, SOLUTIONS[page].replace(right, wrong))[1].text)


def test_the_first_failing_case_goes_on_the_canvas(reader):
    reader, _ = check("bounce", reader.lesson.workbench.draft)
    assert reader.draw().named("arc")[0][:3] == (6, 200, 20)


def test_an_error_in_a_case_shows_that_case_and_its_line():
    reader, result = check(
        "circles",
        SOLUTIONS["circles"]
        .replace("< ar + br", "< ar + br + 0 / (ax - 300)")
        .replace("abs(ar - br) <", "-1 <"),
    )
    assert result.text.startswith("Case 3 of 9")
    assert reader["rule.status"].text.startswith("Line 2: ZeroDivisionError")
    assert reader["circles.A.r"].value == 120


def test_discarded_code_outlives_typing_and_the_page(reader):
    run(reader, SLIDE)
    reader.press("rule.restore")
    again = Reader("bounce", storage=reader.host.storage)
    again.lesson.workbench.edit("x")
    again.press("rule.bring_back")
    assert again.lesson.workbench.draft == SLIDE
    again.press("rule.bring_back")
    assert again.lesson.workbench.draft == "x"


def test_a_result_goes_with_the_code_that_earned_it():
    reader, _ = check("circles", SOLUTIONS["circles"])
    reader.lesson.workbench.edit("rubbish")
    assert "exercise.result" not in reader.widgets()


def test_full_width_punctuation_is_explained():
    assert "全角" in run(Reader("bounce", lang="zh"), HEAD + "    print（1）\n")


def test_a_runaway_ball_is_said_to_have_left_and_can_still_be_drawn():
    reader = Reader("bounce", clock_step=0)
    run(reader, HEAD + "    ball.x *= 2\n")
    for _ in range(70):
        reader.press("step")
    assert "has left the box" in reader.lesson.verdict().text
    assert isinstance(reader.draw().named("arc")[0][0], float)  # a canvas refuses a huge int


def test_the_cases_pass_floats_as_the_controls_do():
    source = "def hits_wall(ball, dx, wall):\n    return bool(range(dx))\n"
    assert "TypeError" in run(Reader("tunnelling"), source)


def test_a_new_response_rule_is_judged_afresh():
    reader = Reader("response")
    reader.press("next_collision")
    run(reader, "def collide(a, b, nx, ny, restitution):\n    a.vx = b.vx = 0\n")
    assert reader.lesson.verdict().text == "This rule does not keep momentum."
