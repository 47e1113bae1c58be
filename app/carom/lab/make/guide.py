"""The guided path's answers, from static/make/guide.txt.

Each line there starts with the steps that have it: "2+" from step 2 on, or "0-3" in steps 0 to 3.
"""

from carom.lab.kit.host import Host

STEPS = 6


def _lines(host: Host) -> list[tuple[range, str]]:
    found = []
    for line in host.asset("make/guide.txt").decode().splitlines():
        steps, _, code = line.partition("|")
        first, last = steps.strip().replace("+", f"-{STEPS}").split("-")
        found.append((range(int(first), int(last) + 1), code))
    return found


def answer(host: Host, step: int) -> str:
    """The whole program once `step` is done."""
    return "".join(f"{code}\n" for steps, code in _lines(host) if step in steps)


def hint(host: Host, step: int) -> str:
    """The lines that `step` adds, marked "+", each run of them under the line before it."""
    lines = [(steps[0] == step, code) for steps, code in _lines(host) if step in steps and code]
    shown = []
    for (is_new, code), (next_is_new, _) in zip(lines, [*lines[1:], (False, "")], strict=True):
        if is_new:
            shown.append(f"+ {code}")
        elif next_is_new:
            shown += ["", f"  {code}"]
    return "\n".join(shown).strip("\n")
