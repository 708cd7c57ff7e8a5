"""The benchmark measures what it says, and leaves out no command. Nothing here depends on speed."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from benchmarks.commands import cases
from benchmarks.inputs import Inputs
from benchmarks.timing import measure
from iib import api
from iib.cli import COMMANDS

HOLD = "import time; held = b'x' * 100_000_000\nwhile time.process_time() < 0.3: pass\ntime.sleep(1.5)"


def test_workers_count_toward_cpu_time_and_memory():
    workers = f"[subprocess.Popen([sys.executable, '-c', {HOLD!r}]) for _ in range(2)]"
    cost = measure(sys.executable, "-c", f"import subprocess, sys; print([each.wait() for each in {workers}])")
    assert cost.output == b"[0, 0]\n"
    assert cost.cpu_seconds > 0.55
    assert cost.megabytes > 200


def test_the_benchmarks_own_memory_does_not_count():
    held = b"x" * 100_000_000
    assert measure(sys.executable, "-c", "pass").megabytes < len(held) / 2e6


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(SystemExit, match="exited 1"):
        measure(sys.executable, "-c", "exit(1)")
    with pytest.raises(SystemExit, match="ZeroDivisionError"):
        measure(sys.executable, "-c", "1 / 0", verdict=True)


def test_every_command_is_timed():
    inputs = Mock(seed=1, logs=lambda _: {"vapi": ""})
    assert {case.command.split()[0] for case in cases(inputs, 10)} == set(COMMANDS)


def test_every_format_holds_the_same_three_minutes(tmp_path):
    inputs = Inputs(tmp_path, seed=2)
    paths = [inputs.corpus(1), *inputs.logs(1).values(), inputs.tau_run(1), inputs.tau_run(1, whole=False)]
    lengths = [api.score(path).results.systems[0].recorded_ms for path in paths]
    assert lengths == pytest.approx([lengths[0]] * 11, abs=3000)
    assert lengths[0] == pytest.approx(180_000, abs=15_000)


def test_the_command_prints_a_table():
    command = [sys.executable, "-m", "benchmarks", "scale", "--size", "10"]
    printed = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True).stdout
    one_file, many_files = (line.split("|")[-2] for line in printed.splitlines() if line.startswith("| 10, "))
    assert one_file == many_files
