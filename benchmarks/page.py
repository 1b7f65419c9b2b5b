"""Times how long Chromium takes to open the page of a tree of over 10,000 nodes, beside golf's page.

It needs playwright, and chromium on PATH.
"""

from __future__ import annotations

import os
import shutil
import statistics
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, sync_playwright

import c45py

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
RUNS = 5
# A frame that is asked for after loading runs once the page has been laid out.
MILLISECONDS_UNTIL_SHOWN = "new Promise(done => requestAnimationFrame(() => done(performance.now())))"


def huge_tree() -> c45py.Model:
    random = np.random.default_rng(0)
    values = random.normal(6, 2.5, (100_000, 8)).round()
    risk = values[:, 0] + 0.7 * values[:, 1] + random.normal(0, 3, len(values))
    columns = {f"measure_{number}": column for number, column in enumerate(values.T)}
    columns["region"] = random.choice(["north", "south", "east", "west"], len(values))
    return c45py.fit(columns, np.where(risk > 12, "left", "stayed"), prune=False, min_cases=1)


def seconds_to_open(browser: Browser, path: Path) -> float:
    page = browser.new_page()
    page.goto(path.as_uri())
    milliseconds = page.evaluate(MILLISECONDS_UNTIL_SHOWN)
    page.close()
    return milliseconds / 1000


def main() -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, chromium_sandbox=not is_root)
        times = []
        for model in (c45py.fit(SAMPLES / "golf"), huge_tree()):
            path = Path(folder) / f"{len(model)}.html"
            model.export(path)
            times.append(statistics.median(seconds_to_open(browser, path) for _ in range(RUNS)))
            size = path.stat().st_size / 1e6
            print(f"{len(model):>7,} nodes {size:5.1f} MB {times[-1]:5.2f} s {times[-1] / times[0]:5.1f}x")


if __name__ == "__main__":
    main()
