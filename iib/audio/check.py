"""Checking a recording's speech times against the waveform that they were taken from. It needs no model."""

from collections.abc import Iterator
from pathlib import Path

from iib.audio.levels import PAUSE_MS
from iib.audio.spans import Span, covered_ms, heard_within, joined, seconds, touching
from iib.audio.waveform import sound_spans
from iib.recording.events import AGENT, Sound, Speech
from iib.recording.recording import Recording

TOLERANCE_MS = 100
MASKED_MS = 400  # of the visitor's soft edges, such as a last "s", that noise or a telephone line may hide
CUT_IN_PAUSE_MS = 1000  # an utterance that is cut while it pauses lasts until the cut, if that comes this soon


def speech_time_problems(recording: Recording, path: Path) -> list[str]:
    """Every way in which the speech events disagree with stereo audio that has the agent on channel 1."""
    channels = sound_spans(path)
    if len(channels) != 2:
        return [f"the audio must have two channels, and has {len(channels)}"]
    start = recording.session.audio_start_ms
    speeches, other_sounds = recording.of(Speech), recording.of(Sound)
    problems: list[str] = []
    for is_agent, channel in zip((False, True), channels, strict=True):
        sounds = [Span(t + start, end + start) for t, end in channel]
        spoken = [speech for speech in speeches if (speech.speaker == AGENT) == is_agent]
        events: list[Speech | Sound] = [*spoken, *other_sounds]
        # One sound runs on over a short pause between two events.
        accounted = joined((Span(event.t, event.end) for event in events), PAUSE_MS + TOLERANCE_MS)
        masked = not is_agent and recording.session.condition in ("noise", "telephone")
        for speech in spoken:
            problems += _misplaced(speech, sounds, accounted, MASKED_MS if masked else TOLERANCE_MS)
        if is_agent:
            problems += _unaccounted(sounds, accounted)
    return problems


def _misplaced(speech: Speech, sounds: list[Span], accounted: list[Span], silent_ms: int) -> Iterator[str]:
    name = f"{speech.speaker} speech {speech.id!r}"
    heard = heard_within(sounds, speech.t - 1, speech.end + 1)
    if heard is None:
        yield f"{name} is at {seconds(speech.t)} to {seconds(speech.end)}, where its channel is silent"
        return
    if heard.t - speech.t > silent_ms:
        yield f"{name} starts at {seconds(speech.t)}, but its channel is silent until {seconds(heard.t)}"
    if speech.end - heard.end > (CUT_IN_PAUSE_MS if speech.cut else silent_ms):
        yield f"{name} ends at {seconds(speech.end)}, but its channel is silent from {seconds(heard.end)}"
    whole = touching(sounds, heard.t, heard.end)
    if _uncovered_ms(accounted, whole[0].t, speech.t) > TOLERANCE_MS:
        yield f"{name} starts at {seconds(speech.t)}, but its sound starts at {seconds(whole[0].t)}"
    if _uncovered_ms(accounted, speech.end, whole[-1].end) > TOLERANCE_MS:
        yield f"{name} ends at {seconds(speech.end)}, but its sound goes on until {seconds(whole[-1].end)}"


def _uncovered_ms(accounted: list[Span], t: int, end: int) -> int:
    return end - t - covered_ms(accounted, t, end) if end > t else 0


def _unaccounted(sounds: list[Span], accounted: list[Span]) -> Iterator[str]:
    for t, end in sounds:
        if end - t > TOLERANCE_MS and not covered_ms(accounted, t, end):
            yield f"the agent's channel has sound at {seconds(t)} to {seconds(end)} that no event accounts for"
