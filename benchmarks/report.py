"""How long a report takes to build and to open, and what it weighs.

python -m benchmarks.report [--recordings 5000] [--minutes 3] [--files]
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import sync_playwright

from benchmarks.inputs import Layout, write_corpus
from benchmarks.timing import IIB, measure
from iib.world.live.chromium import find_chromium

_API = "import sys, iib.api; iib.api.report(sys.argv[1], out=sys.argv[2], force=True)"


def build(corpus: Path, page: Path) -> None:
    commands = {
        "iib score": (IIB, "score", corpus, "--json"),
        "iib.api.report": (sys.executable, "-c", _API, corpus, page),
        "iib report": (IIB, "report", corpus, "--out", page, "--force", "--json"),
    }
    for name, command in commands.items():
        cost = measure(*command)
        print(f"  {name:15} {cost.seconds:6.2f} s  {cost.cpu_seconds:6.2f} CPU-s  {cost.megabytes:4.0f} MB of memory")
    written = json.loads(cost.output)
    print(f"  {written['bytes'] / 1e6:.1f} MB, with full detail for {written['detailed']:,}")


def open_views(page: Path) -> None:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri())
        tab.locator(".board").first.wait_for()
        print(f"  opens in {time.perf_counter() - started:.2f} s")
        for name, link, drawn in (
            ("the list", "#tabs >> text=Sessions", ".sessions"),
            ("a call", ".sessions a", ".pin"),
        ):
            started = time.perf_counter()
            tab.locator(link).first.click()
            tab.locator(drawn).first.wait_for()
            print(f"  then {name} in {time.perf_counter() - started:.2f} s")


def main(
    recordings: Annotated[int, typer.Option(min=1)] = 5_000,
    minutes: Annotated[float, typer.Option(min=0.5, help="The length of each.")] = 3,
    files: Annotated[bool, typer.Option(help="A file a recording, not one file for all.")] = False,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "report.html")
        layout: Layout = "a file each" if files else "one file"
        for count in (1, recordings):
            print(f"{count:,} synthetic calls of {minutes:g} minutes, whole process, on {os.cpu_count()} cores")
            build(write_corpus(Path(scratch, f"calls-{count}"), range(count), minutes, layout=layout), page)
        open_views(page)


if __name__ == "__main__":
    typer.run(main)
