import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from iib.errors import InputError
from iib.recording import Recorder
from iib.recording.events import Action, Effect, End, Speech
from iib.recording.reader import read_recordings


def test_a_recorded_call_is_scored_by_the_command(iib, tmp_path):
    with Recorder(tmp_path / "calls" / "call.jsonl", system="acme") as recorder:
        turn = recorder.speech("visitor", "Pause the video.", t=0, end=1000)
        recorder.expect(turn, do={"verb": "pause", "target": "video"})
        action = recorder.action("pause", "video", t=1100, args={"file": tmp_path})
        recorder.effect(action, ok=False, t=1200)
        recorder.shown(recorder.card("Video", t=1200), t=1300)
        recorder.speech("agent", "Done.", t=1300, end=1800)
        recorder.event("mood", happy=True)
    done = iib("score", tmp_path / "calls", "--json")
    assert json.loads(done.stdout)["systems"][0]["faults"]["false_claim"] == 1


def test_time_comes_from_the_monotonic_clock(tmp_path, monkeypatch):
    clock = [5000.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    with Recorder(tmp_path / "call.jsonl", "acme") as recorder:
        clock[0] += 1
        with pytest.raises(KeyboardInterrupt), recorder.speaking("agent", "It is cold.") as utterance:
            clock[0] += 0.5
            utterance.text = "It is"
            raise KeyboardInterrupt
    (recording,) = read_recordings(recorder.path)
    assert recording.events == [Speech(1000, 1500, "speech-1", "agent", "It is", cut=True), End(1500)]


def test_threads_lose_and_mix_nothing(tmp_path):
    with Recorder(tmp_path / "call.jsonl", "acme") as recorder, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: recorder.effect(recorder.action("save", args="x" * 9000), ok=True), range(400)))
    (recording,) = read_recordings(recorder.path)
    assert len(recording.of(Action)) == len({effect.action for effect in recording.of(Effect)}) == 400


def test_nothing_logged_is_lost_when_the_process_dies(tmp_path):
    program = "import os, iib.recording as r; r.Recorder('call.jsonl', 'acme').action('save'); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=False).returncode == 9
    (recording,) = read_recordings(tmp_path / "call.jsonl")
    assert [action.verb for action in recording.of(Action)] == ["save"]


def test_it_never_overwrites(tmp_path):
    (tmp_path / "call.jsonl").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        Recorder(tmp_path / "call.jsonl", "acme")
    assert (tmp_path / "call.jsonl").read_text() == "mine"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda recorder: recorder.speech("user", "Hi", t=0), 'speaker "user"'),
        (lambda recorder: recorder.action("save", t=time.time()), "epoch time"),
        (lambda recorder: recorder.effect("action-1", ok="false"), "expected `bool`"),
    ],
)
def test_a_mistake_is_raised_at_once_and_spoils_nothing(tmp_path, mistake, cause):
    with Recorder(tmp_path / "call.jsonl", "acme") as recorder, pytest.raises(InputError, match=cause):
        mistake(recorder)
    (recording,) = read_recordings(recorder.path)
    assert recording.events == recording.of(End)
