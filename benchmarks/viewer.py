"""How long one step of the replay viewer takes in Chromium, against a frame of a 60 Hz screen.

    python benchmarks/viewer.py [LOGS…] [--cards FILE] [--json]

It takes the longest of the logs, by default of the samples, and steps through it in the dashboard with each panel open.
A step is timed from its key press until the page is laid out again. `cpu_ms` is the page's processor time for a step,
painting included, and is the figure to trust on a busy machine.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from dashboard.viewer import export_html
from replay import Library, cards
from replay.files import walk
from replay.importing import import_files
from replay.samples import FOLDER

FRAME_MS = 1000 / 60
PANELS = ("Log", "Analysis", "Cards")
SERVE = "import sys; from dashboard.web.launch import serve; serve(sys.argv[1], 0, open_browser=False)"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chromium-headless-shell"]
QUIET = ["--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
STEP_THROUGH = """async viewer => {
    const press = key => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
    const times = [];
    press("Home");
    for (let before; before !== viewer.dataset.step; ) {
        await new Promise(requestAnimationFrame);
        before = viewer.dataset.step;
        const start = performance.now();
        press("ArrowRight");
        viewer.querySelector(".board").getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times.slice(0, -1);
}"""


def longest_match(home: Path, logs: list[Path], card_file: Path | None) -> tuple[str, dict[str, object]]:
    if card_file:
        cards.load(home, card_file)
    with Library(home) as library:
        files = {match: row.file for row in import_files(library, walk(logs)) for match in row.matches}
        if not files:
            sys.exit("None of these is a battle log.")
        match = max(files, key=lambda each: len(library.load(each)))
        facts = {"log": Path(files[match]).name, "events": len(library.load(match))}
        return match, facts | {"export_kb": round(len(export_html(library, match)) / 1000)}


@contextmanager
def dashboard(home: Path) -> Iterator[str]:
    with subprocess.Popen([sys.executable, "-c", SERVE, home], stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line)))
        finally:
            server.terminate()


def measure(page: Page, url: str) -> Iterator[dict[str, object]]:
    calls = []
    page.on("request", lambda request: calls.append(request))
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: calls.append(frame)))
    page.goto(url)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds() -> float:
        return next(
            each["value"]
            for each in devtools.send("Performance.getMetrics")["metrics"]
            if each["name"] == "TaskDuration"
        )

    for panel in PANELS:
        page.get_by_role("tab", name=panel).click(timeout=120_000)
        page.wait_for_load_state("networkidle")
        calls.clear()
        before = busy_seconds()
        times = page.locator(".viewer").evaluate(STEP_THROUGH, timeout=600_000)
        slow = statistics.quantiles(times, n=20)[-1]
        yield {
            "panel": panel,
            "steps": len(times),
            "median_ms": round(statistics.median(times), 1),
            "p95_ms": round(slow, 1),
            "p95_frames": round(slow / FRAME_MS, 2),
            "cpu_ms": round(1000 * (busy_seconds() - before) / len(times), 1),
            "server_calls": len(calls),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("logs", nargs="*", type=Path, default=[FOLDER / "logs"])
    parser.add_argument("--cards", type=Path)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        sys.exit("Chromium is not on PATH.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        match, facts = longest_match(Path(folder), options.logs, options.cards)
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        with dashboard(Path(folder)) as url:
            for row in measure(
                browser.new_page(viewport={"width": 1440, "height": 900}), f"{url}/replay?match={match}"
            ):
                row = facts | row
                print(json.dumps(row) if options.json else "  ".join(f"{name} {value}" for name, value in row.items()))


if __name__ == "__main__":
    main()
