"""Time to the first drawn frame: the lab beside a bare PyScript page on the same runtime."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from carom.cli.build import build
from tests.bench import report
from tests.e2e.driver import static_host
from tests.support.browsers import launch_chromium

ROUNDS = 9
TARGET = 1.15
BARE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module" src="static/vendor/pyscript/core.js"></script>
<body><canvas id="myCanvas"></canvas>
<script type="py" config='{"interpreter": "./static/vendor/pyodide/pyodide.mjs"}'>
from js import document
document.getElementById("myCanvas").getContext("2d").fillRect(0, 0, 9, 9)
document.body.dataset.state = "ready"
</script>"""
WATCH = """window.started = new Promise((done) => new MutationObserver(() => {
    if (document.body?.dataset.state === "ready") done(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));"""


def start_seconds(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(address)
        return page.evaluate("started") / 1000


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, single = Path(scratch, "site"), Path(scratch, "single")
        build(site)
        build(single, single_file=True)
        (site / "bare.html").write_text(BARE)
        browser = launch_chromium(playwright)
        with static_host(site) as address:
            pages = {
                "Bare PyScript page, hosted": f"{address}bare.html",
                "The lab, hosted": address,
                "The lab, from `file://`": (site / "index.html").as_uri(),
                "The lab, as a single file": (single / "index.html").as_uri(),
            }
            rounds = [
                [start_seconds(browser, url) for url in pages.values()] for _ in range(ROUNDS)
            ]
        version = browser.version

    rows, ratios = [], []
    for index, name in enumerate(pages):
        ratios.append(statistics.median(times[index] / times[0] for times in rounds))
        seconds = statistics.median(times[index] for times in rounds)
        rows.append([name, f"{seconds:.2f} s", f"{ratios[-1]:.2f}×"])
    report.publish(
        "startup",
        f"From navigation to the first drawn frame, with an empty cache, on loopback; medians of "
        f"{ROUNDS} alternating rounds. Chromium {version}; {report.machine()}.\n\n"
        + report.table(["Page", "Time", "Against the bare page"], rows)
        + f"\n\nThe target for the hosted lab is at most {TARGET}×: "
        + ("met." if ratios[1] <= TARGET else "missed."),
    )


if __name__ == "__main__":
    main()
