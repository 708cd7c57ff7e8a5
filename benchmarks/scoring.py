"""How fast `iib score` is, as a whole process: one call, bulk, and how its cost grows.

python -m benchmarks.scoring [--recordings 100000] [--files]
"""

import hashlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated, NamedTuple

import psutil
import typer

from benchmarks.synthetic_calls import synthetic_call
from iib.harness.parallel import ordered_map

IIB = Path(sys.executable).with_name("iib")
ONE_CALL_RUNS = 9


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak, over the process and its workers together
    output: bytes


def measure(*command: object, watch_memory: bool = True) -> Cost:
    before, started, peak = os.times(), time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output)
        root = psutil.Process(process.pid)
        while watch_memory and process.poll() is None:
            try:
                peak = max(peak, sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.05)
        if process.wait():
            raise SystemExit(f"failed: {command}")
        seconds, after = time.perf_counter() - started, os.times()
        output.seek(0)
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Cost(seconds, cpu, peak / 1e6, output.read())


def write_corpus(path: Path, recordings: int, minutes: float = 3, *, files: bool = False) -> Path:
    calls = ordered_map(lambda seed: synthetic_call(seed, minutes), range(recordings), label="Writing calls")
    if files:
        path.mkdir()
        for index, call in enumerate(calls):
            (path / f"{index}.jsonl").write_bytes(call)
        return path
    with path.with_suffix(".jsonl").open("wb") as file:
        file.writelines(calls)
    return path.with_suffix(".jsonl")


def one_call(folder: Path) -> None:
    call = write_corpus(folder / "one", 1)
    commands = {
        "Python alone": (sys.executable, "-c", "pass"),
        "iib score": (IIB, "score", call),
        "iib score --json": (IIB, "score", call, "--json"),
        "iib.api.score": (sys.executable, "-c", "import sys, iib.api; iib.api.score(sys.argv[1])", call),
    }
    print(f"One three-minute call, whole process, median of {ONE_CALL_RUNS}")
    for name, command in commands.items():
        costs = [measure(*command, watch_memory=False) for _ in range(ONE_CALL_RUNS)]
        wall = statistics.median(cost.seconds for cost in costs)
        cpu = statistics.median(cost.cpu_seconds for cost in costs)
        print(f"  {name:18} {wall:6.3f} s  {cpu:6.3f} CPU-s")


def bulk(corpus: Path, *options: object) -> Cost:
    cost = measure(IIB, "score", corpus, "--json", *options)
    row = json.loads(cost.output)["systems"][0]
    hours = row["recorded_ms"] / 3.6e6
    print(
        f"  {row['sessions']:7,} recordings {hours:7,.1f} h  {' '.join(map(str, options)) or 'default':8}"
        f"{cost.seconds:7.1f} s  {cost.cpu_seconds / hours:6.4f} CPU-s/h  {cost.megabytes:4.0f} MB"
        f"  results {hashlib.sha256(cost.output).hexdigest()[:8]}"
    )
    return cost


def main(
    recordings: Annotated[int, typer.Option(min=100, help="The size of the largest corpus.")] = 10_000,
    files: Annotated[bool, typer.Option(help="A file a recording, not one file for all.")] = False,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        one_call(folder)
        print(f"Bulk, on {os.cpu_count()} cores")
        full = write_corpus(folder / "full", recordings, files=files)
        bulk(full)
        many = bulk(full, "--jobs", 1)
        few = bulk(write_corpus(folder / "few", recordings // 10, files=files), "--jobs", 1)
        long = bulk(write_corpus(folder / "long", recordings // 10, 30, files=files), "--jobs", 1)
        print(f"Ten times the recordings: {many.cpu_seconds / few.cpu_seconds:.1f} times the CPU time")
        print(f"Recordings ten times as long: {long.cpu_seconds / few.cpu_seconds:.1f} times the CPU time")


if __name__ == "__main__":
    typer.run(main)
