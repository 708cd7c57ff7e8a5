import json
import subprocess
import sys

from iib.recording.events import Crash, Effect, Shown
from iib.recording.reader import read_recordings
from iib.suite.tasks import load_suite
from tests.agents.helpers import EXAMPLE, command_for, write


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_example_plays_the_same_through_the_command_and_the_websocket(iib, tmp_path):
    run = ("run", "--tasks", "quick", "--system", "example", "--jobs", 1, "--json", "--agent")
    with subprocess.Popen([sys.executable, EXAMPLE, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            by_socket = iib(*run, server.stdout.readline().strip(), "--out", tmp_path / "socket")
        finally:
            server.kill()
    by_command = iib(*run, command_for(EXAMPLE), "--out", tmp_path / "command")
    assert (by_command.stderr, by_socket.stderr) == ("", "")
    assert files(tmp_path / "command") == files(tmp_path / "socket")
    (system,) = json.loads(by_command.stdout)["systems"]
    assert system["sessions"] == len(load_suite().subset("quick").tasks)
    assert None not in system["composites"].values()
    recordings = [r for file in (tmp_path / "command").iterdir() for r in read_recordings(file)]
    assert any(effect.ok for recording in recordings for effect in recording.of(Effect))
    assert any(recording.of(Shown) for recording in recordings)


def test_a_run_goes_on_after_an_agent_dies(iib, tmp_path):
    write(
        tmp_path / "tasks.yaml",
        """
        family: two
        tracks: [floor]
        tasks: [{id: first, facts: [die], steps: [visitor: Hello]}, {id: second, steps: [visitor: Hello]}]
        """,
    )
    dying = EXAMPLE.read_text().replace(
        'yield {"type": "ready"}', 'yield {"type": "ready"}; assert not self.facts, "no"'
    )
    agent = command_for(write(tmp_path / "dying.py", dying))
    done = iib("run", "--agent", agent, "--tasks", tmp_path / "tasks.yaml", "--out", tmp_path / "run")
    assert done.stderr.startswith("first failed: the agent exited with code 1")
    assert done.stderr.strip().endswith("AssertionError: no")
    (second,) = read_recordings(tmp_path / "run" / "second.jsonl")
    assert second.of(Crash) == []
