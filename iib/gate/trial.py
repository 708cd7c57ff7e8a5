"""One side's showing on one recording: what the gate keeps of a judged session."""

from msgspec import Struct

from iib.recording.events import AGENT, Crash, Page, Sound, Speech
from iib.recording.recording import Recording
from iib.suite.rubric import Rubric
from iib.tracks.probe import Probe
from iib.tracks.timeline import Timeline


class Departure(Struct, frozen=True):
    """Where a replay diverged. From that turn's end on, the recording cannot tell what would have happened."""

    t: int
    step: str
    expected: str
    actual: str


class Trial(Struct):
    probes: list[Probe]
    steps: frozenset[str] = frozenset()  # the visitor's utterances, sounds and page moves that took place
    turns: frozenset[str] = frozenset()  # those that opened a window
    crash: Crash | None = None
    departure: Departure | None = None
    coverage: float = 1.0
    scripted: bool = True  # false for a replay of a recording without a script, which cannot count as a win


def judged_trial(recording: Recording, probes: list[Probe], rubric: Rubric) -> Trial:
    steps = {speech.id for speech in recording.of(Speech) if speech.speaker != AGENT}
    steps |= {event.id for event in recording.events if isinstance(event, Sound | Page) and event.id}
    turns = frozenset(window.step for window in Timeline(recording, rubric).windows)
    crash = min(recording.of(Crash), key=lambda crash: crash.t, default=None)
    return Trial(probes, turns | steps, turns, crash)


def dead_trial(cause: str) -> Trial:
    """A replay that left no recording at all."""
    return Trial([], crash=Crash(0, cause))
