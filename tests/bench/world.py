"""World beside matter-js, planck and Rapier on Pyodide, and beside pymunk and billiards natively.

Needs Node, and `npm ci` in this folder.
"""

import gc
import json
import subprocess
import tracemalloc
from importlib.metadata import version
from statistics import fmean
from typing import NamedTuple

from tests.bench import report
from tests.bench.world_chart import draw_chart
from tests.bench.world_peers import HERE, race_in_node, race_natively
from tests.support.crowds import RADIUS, build, gas, pile

THIN = "1,000 balls, 10% fill"
DENSE = "1,000 balls, 30% fill"
MANY = "10,000 balls, 10% fill"
FAST = "1,000 balls, 10% fill, 3,000 px/s"
PILE = "300 balls fall into a pile, 10 s"
CRASH = "The same pile, first 2 s only"
BRIEF = "1,000 balls, 10% fill, first 0.5 s"
BROWSER = ["Carom", "matter-js", "planck", "Rapier"]
NATIVE = ["Carom", "pymunk"]


class Result(NamedTuple):
    milliseconds: float
    energy: float  # at the end, as a share of that at the start
    overlap: float
    lost: int


def energy(scene, state):
    down = scene["gravity"][1]
    return sum((vx * vx + vy * vy) / 2 + down * (scene["height"] - y) for _, y, vx, vy in state)


def judge(scene, outcome):
    width, height, r = scene["width"], scene["height"], scene["balls"][0]["r"]
    start = [(ball["x"], ball["y"], ball["vx"], ball["vy"]) for ball in scene["balls"]]
    inside = sorted((x, y) for x, y, _, _ in outcome["state"] if 0 < x < width and 0 < y < height)
    depth = 0.0
    for index, (x, y) in enumerate(inside):
        depth = max(depth, r - min(x, y, width - x, height - y))
        for other in range(index + 1, len(inside)):
            dx, dy = inside[other][0] - x, inside[other][1] - y
            if dx > 2 * r:
                break
            depth = max(depth, 2 * r - abs(complex(dx, dy)))
    share = energy(scene, outcome["state"]) / energy(scene, start)
    return Result(fmean(outcome["times"]), share, depth / r, len(start) - len(inside))


def measure(run, plan):
    """Results by scene and engine, and Carom's time on two pairs of scenes, as ratios."""
    races = [
        {"entries": [(engine, scene) for engine in engines], **length}
        for scene, engines, length in plan.values()
    ]
    pairs = {"scaling": (gas(10_000), gas(1000)), "giant": (gas(2000, giant=200), gas(2000))}
    races += [
        {"entries": [("Carom", scene) for scene in pair], **lasting(1, repeats=4)}
        for pair in pairs.values()
    ]
    outcomes = run(races)
    results = {
        name: {engine: judge(scene, o) for engine, o in zip(engines, outcome, strict=True)}
        for (name, (scene, engines, _)), outcome in zip(plan.items(), outcomes, strict=False)
    }
    ratios = {
        name: fmean(a["times"]) / fmean(b["times"])
        for name, (a, b) in zip(pairs, outcomes[len(plan) :], strict=True)
    }
    return results, ratios


def lasting(seconds, repeats=3, frames=10):
    return {"repeats": repeats, "rounds": round(seconds * 60 / frames), "frames": frames}


def kilobytes_per_ball():
    scene = gas(10_000)
    build(gas(10)).advance(1)  # so that importing is not counted
    gc.collect()
    tracemalloc.start()
    world = build(scene)
    for _ in range(30):
        world.advance(1 / 60)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 10_000 / 1000


def against(results, scene, peer):
    return results[scene]["Carom"].milliseconds / results[scene][peer].milliseconds


def scaling(browser, native):
    rows = [
        [work, f"{browser[key]:.2f}×", f"{native[key]:.2f}×"]
        for key, work in [
            ("scaling", "10,000 balls, against 1,000"),
            ("giant", "One ball of radius 200 among 2,000, against none"),
        ]
    ]
    memory = f"Natively, peak memory with 10,000 balls is {kilobytes_per_ball():.2f} KB a ball."
    return report.table(["Carom's time for", "Pyodide", "CPython"], rows) + f"\n\n{memory}"


def share(value):
    return "0" if not value else f"{value:.1%}" if abs(value) >= 0.001 else f"{value:.0e}"


def details(results):
    rows = [
        [
            scene if engine == "Carom" else "",
            engine,
            f"{result.milliseconds:.2f}",
            f"{against(results, scene, engine):.3g}×" if engine != "Carom" else "",
            "not elastic" if scene in (PILE, CRASH) else share(result.energy - 1),
            share(result.overlap),
            result.lost,
        ]
        for scene, engines in results.items()
        for engine, result in engines.items()
    ]
    header = ["Scene", "Engine", "ms a frame", "Carom's time", "Energy drift", "Overlap", "Lost"]
    return report.table(header, rows)


def versions():
    pinned = json.loads((HERE / "package.json").read_text())["dependencies"]
    pinned |= {name: version(name) for name in ("pymunk", "billiards")}
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True)
    listed = ", ".join(f"{name} {number}" for name, number in pinned.items())
    return f"Node {node.stdout.strip().lstrip('v')}; {listed}"


def main():
    fast = gas(1000, speed=3000)
    browser, browser_ratios = measure(
        race_in_node,
        {
            THIN: (gas(1000), BROWSER, lasting(10, frames=20)),
            DENSE: (gas(1000, 0.3), BROWSER, lasting(4)),
            MANY: (gas(10_000), BROWSER, lasting(1, frames=6)),
            # planck would take minutes here.
            FAST: (fast, ["Carom", "matter-js", "Rapier"], lasting(1, repeats=2)),
            PILE: (pile(300), BROWSER, lasting(10)),
            CRASH: (pile(300), BROWSER, lasting(2)),
        },
    )
    native, native_ratios = measure(
        race_natively,
        {
            THIN: (gas(1000), NATIVE, lasting(10, frames=20)),
            BRIEF: (gas(1000), ["Carom", "billiards"], lasting(0.5, repeats=2)),
            DENSE: (gas(1000, 0.3), NATIVE, lasting(4)),
            MANY: (gas(10_000), NATIVE, lasting(1)),
            FAST: (fast, NATIVE, lasting(1, repeats=2)),
            PILE: (pile(300), NATIVE, lasting(10)),
        },
    )
    if report.WRITING:
        panels = {"Pyodide and JavaScript, in Node": browser, "Native Python": native}
        draw_chart(panels, report.DOCS / "images" / "world-speed.svg")
    parts = [
        f"Measured on {report.machine()}; {versions()}. Engines take turns, a few frames at a time."
        " Each scene is run two to four times, and the fastest run of each turn counts. Balls have"
        f" radius {RADIUS:g} in the gas and 8 in the pile.",
        "![Milliseconds a frame by engine and scene, as in the tables](images/world-speed.svg)",
        "### In Pyodide, against JavaScript and WebAssembly engines",
        details(browser),
        "### In CPython, against native engines",
        details(native),
        "### Growth and memory",
        scaling(browser_ratios, native_ratios),
    ]
    report.publish("world", "\n\n".join(parts))


if __name__ == "__main__":
    main()
