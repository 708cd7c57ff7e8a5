"""What a command costs as a whole process, and tables to print that in."""

import statistics
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

IIB = Path(sys.executable).with_name("iib")
SAMPLE_SECONDS = 0.25

# A child starts with its parent's peak memory as its own, so a small go-between starts the command.
_METER = """
import os, sys, time
started = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as file:
    print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of resident memory, over the process and its workers together
    output: bytes

    @property
    def cells(self) -> tuple[str, str, str]:
        return f"{self.seconds:.2f}", f"{self.cpu_seconds:.2f}", f"{self.megabytes:,.0f}"


COST_HEADERS = ("Wall s", "CPU s", "MB")


def measure(*command: object, runs: int = 1, verdict: bool = False) -> Cost:
    """The median of each figure. Every run starts in an empty folder. With `verdict`, exit 1 is no failure."""
    costs = [_once(list(map(str, command)), verdict) for _ in range(runs)]
    seconds, cpu_seconds, megabytes, outputs = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), statistics.median(cpu_seconds), statistics.median(megabytes), outputs[0])


def _once(command: list[str], verdict: bool) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        figures, output, errors, folder = (Path(scratch, name) for name in ("figures", "output", "errors", "folder"))
        folder.mkdir()
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            metered = [sys.executable, "-S", "-c", _METER, str(figures), *command]
            meter = subprocess.Popen(metered, stdout=stdout, stderr=stderr, cwd=folder)
            seen_cpu, seen_bytes = _watch(meter)
        if meter.returncode not in (0, int(verdict)) or b"Traceback" in errors.read_bytes():
            raise SystemExit(f"{' '.join(command)} exited {meter.returncode}:\n{errors.read_text()[-2000:]}")
        seconds, cpu, largest = map(float, figures.read_text().split())
        return Cost(seconds, max(cpu, seen_cpu), max(largest * _MAXRSS_BYTES, seen_bytes) / 1e6, output.read_bytes())


def _watch(meter: subprocess.Popen[bytes]) -> tuple[float, int]:
    """CPU time and peak memory, sampled. The system's own count has one process's peak, and only awaited workers."""
    cpu: dict[int, float] = {}
    peak = 0
    while True:
        with suppress(subprocess.TimeoutExpired):
            meter.wait(SAMPLE_SECONDS)
            return sum(cpu.values()), peak
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(meter.pid).children(recursive=True)
            cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            peak = max(peak, sum(each.memory_info().rss for each in family))


def python(code: str, *arguments: object) -> tuple[object, ...]:
    """The command for a fresh interpreter that has imported the API."""
    return sys.executable, "-c", f"import sys; from iib import api; {code}", *arguments


def table(title: str, *headers: str) -> None:
    """Markdown, so that rows can be printed as they are measured. The first column is text and the rest figures."""
    print(f"\n{title}\n")
    row(*headers)
    print("|---|" + "---:|" * (len(headers) - 1))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
