"""CPU time to read and score other tools' logs, and agreement with τ-Voice's own figures.

Run `python -m benchmarks.importing [τ-VOICE RESULT FOLDER]`. Without a folder, only synthetic logs are timed.
"""

import json
import sys
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks import synthetic_logs as logs
from iib.harness.parallel import IN_THIS_PROCESS
from iib.harness.scoring import score_paths, score_recording
from iib.harness.sources import load_recordings

CALLS = 100


def cpu_seconds(folder: Path) -> float:
    """The best of three, after a run that pays for imports."""
    times = []
    for _ in range(4):
        started = time.process_time()
        score_paths([folder], workers=IN_THIS_PROCESS)
        times.append(time.process_time() - started)
    return min(times[1:])


def parsing_seconds(folder: Path) -> float:
    """What the standard library needs just to parse the same files, as a yardstick for this machine."""
    started = time.process_time()
    for path in folder.rglob("*.json"):
        json.loads(path.read_bytes())
    return time.process_time() - started


def report_tau(title: str, folder: Path) -> None:
    hours = sum(score_recording(recording).duration_ms for recording in load_recordings([folder])) / 3_600_000
    megabytes = sum(path.stat().st_size for path in folder.rglob("*.json")) / 1e6
    seconds = cpu_seconds(folder)
    print(
        f"{title}: {seconds / hours:.3f} CPU-s per hour, scoring included "
        f"({hours:.2f} h, {megabytes / hours:.0f} MB an hour, {seconds / parsing_seconds(folder):.2f} x json.loads)"
    )


def write_tau_run(folder: Path) -> None:
    """An hour of whole ticks, indented as τ-Voice saves them."""
    (folder / "simulations").mkdir(parents=True)
    (folder / "results.json").write_text(json.dumps(logs.tau_results([])))
    for number in range(10):
        simulation = logs.tau_simulation(f"run-{number}", repeats=26)
        (folder / "simulations" / f"run-{number}.json").write_text(json.dumps(simulation, indent=2))


def main() -> None:
    with TemporaryDirectory() as scratch:
        for number in range(CALLS):
            for format, (name, text) in logs.every_format(f"call-{number}").items():
                Path(scratch, format).mkdir(exist_ok=True)
                Path(scratch, format, f"{number}-{name}").write_text(text)
        for format in logs.every_format():
            print(f"{format:16} {cpu_seconds(Path(scratch, format)) / CALLS * 1000:5.2f} CPU-ms a 14 s synthetic call")
        write_tau_run(Path(scratch, "run"))
        report_tau("τ-Voice, synthetic whole ticks", Path(scratch, "run"))
    for folder in map(Path, sys.argv[1:]):
        report_tau(f"τ-Voice, {folder.name}", folder)
        probes = [probe for recording in load_recordings([folder]) for probe in score_recording(recording).probes]
        for kind in ("response", "yield"):
            values = [probe.value_ms for probe in probes if probe.kind == kind and probe.value_ms is not None]
            print(f"  mean {kind} latency {mean(values):.0f} ms over {len(values)} moments")


if __name__ == "__main__":
    main()
