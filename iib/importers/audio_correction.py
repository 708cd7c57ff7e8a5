"""A log's recording, with its speech moved to what the audio beside it shows was heard."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from iib.audio.alignment import Alignment, Misaligned, align
from iib.audio.call import CallAudio
from iib.audio.hearing import Hearing, Unusable, hear
from iib.audio.spans import Span, seconds
from iib.importers.audio_heard import with_transcript, wordless_speech
from iib.importers.audio_retiming import retimed
from iib.recording.events import AGENT, VISITOR, End, Event, Speech, Truncated
from iib.recording.recording import Recording

SHORTEST_UNLOGGED_MS = 250
MOST_UNRECORDED = 0.1  # of the log's utterances may lie outside the audio, and one always may
AT_THE_EDGE_MS = 50


def corrected_by_audio(recording: Recording, audio: CallAudio, *, transcribe: str | None = None) -> Recording:
    """The recording stays on the log's clock. Audio that cannot be trusted changes nothing, and a notice says why."""
    speech = sorted(recording.of(Speech), key=lambda utterance: utterance.t)
    sides = [[utterance for utterance in speech if (utterance.speaker == AGENT) == agent] for agent in (False, True)]
    try:
        hearing = hear(audio)
        alignment = _aligned(sides, hearing, audio, recording.session.resolution_ms or 0)
    except (Unusable, Misaligned) as error:
        cause = error.problems[0].cause if isinstance(error, Unusable) else error
        return replace(
            recording, notices=[*recording.notices, f"{audio.path.name} is not used: {cause}. Times are the log's"]
        )
    notices = [*recording.notices, *hearing.notices, *_how_aligned(alignment, audio)]
    recorded = Span(alignment.start_ms, alignment.start_ms + hearing.length_ms)
    heard = [
        utterance
        for speaker, logged, matches in zip((VISITOR, AGENT), sides, alignment.matches, strict=True)
        for utterance in (
            *_corrected(speaker, logged, matches.heard, recorded, notices),
            *_unlogged(speaker, matches.unlogged, notices),
        )
    ]
    heard.sort(key=lambda utterance: utterance.t)
    events: list[Event] = [*heard, *_other_events(recording, heard)]
    # Sound from before the log's zero would have a negative time.
    delay = max(-heard[0].t, 0)
    if delay:
        events = [_delayed(event, delay) for event in events]
        notices.append(
            f"speech was heard before the log starts, so all times are {seconds(delay)} later than the log's"
        )
    session = replace(
        recording.session,
        audio=None if audio.agent_path else audio.path.name,
        audio_start_ms=alignment.start_ms + delay,
        evidence=replace(recording.session.evidence, speech="measured"),
        resolution_ms=None,
    )
    corrected = replace(recording, session=session, events=events, notices=notices)
    if not transcribe:
        return corrected
    voices = hearing._replace(visitor=hearing.agent, agent=hearing.visitor) if alignment.swapped else hearing
    return with_transcript(corrected, voices, transcribe)


def _aligned(sides: list[list[Speech]], hearing: Hearing, audio: CallAudio, resolution_ms: int) -> Alignment:
    voices = hearing.visitor, hearing.agent
    spoken = sides[0] + sides[1]
    if not spoken:
        raise Misaligned("the log has no speech to line it up with")
    if not any(voice.utterances for voice in voices):
        state = "is silent" if all(voice.empty for voice in voices) else "has no speech"
        raise Misaligned(f"it {state}, though the log has {len(spoken)} utterances")
    for voice in voices:
        if all(sides) and not voice.utterances:
            raise Misaligned(
                f"{voice.place} {'is empty' if voice.empty else 'has no speech'}, though the log has both sides speak"
            )
    logged = [[Span(speech.t, speech.end) for speech in side] for side in sides]
    alignment = align(logged, [voice.utterances for voice in voices], hearing.length_ms, resolution_ms)
    if alignment.swapped and audio.agent_channel is not None:
        raise Misaligned(
            f"with --agent-channel {audio.agent_channel}, the visitor and the agent are swapped against the log"
        )
    start, end = alignment.start_ms, alignment.start_ms + hearing.length_ms
    outside = sum(speech.end <= start or speech.t >= end for speech in spoken)
    if outside > max(1, MOST_UNRECORDED * len(spoken)):
        raise Misaligned(
            f"it covers only {seconds(max(start, 0))} to {seconds(end)} of the log, and misses {outside} utterances"
        )
    return alignment


def _how_aligned(alignment: Alignment, audio: CallAudio) -> Iterator[str]:
    if alignment.swapped:
        agent = audio.path.name if audio.agent_path else "channel 0"
        yield f"the visitor and the agent are swapped in the audio: by the log, the agent is {agent}"
    if shift := alignment.start_ms:
        way = "later" if shift > 0 else "earlier"
        yield f"{audio.path.name} starts {seconds(abs(shift))} {way} than the log; its speech shows that shift"


def _corrected(
    speaker: str, logged: list[Speech], heard: list[Span | None], recorded: Span, notices: list[str]
) -> list[Speech]:
    kept, unheard, unrecorded, shortened = [], [], [], []
    for speech, span in zip(logged, heard, strict=True):
        if span:
            # Where the audio starts or stops in the middle of an utterance, only the log knows that edge.
            t = min(span.t, speech.t) if span.t - recorded.t < AT_THE_EDGE_MS else span.t
            end = max(span.end, speech.end) if recorded.end - span.end < AT_THE_EDGE_MS else span.end
            kept.append(retimed(speech, Span(t, end)))
            if kept[-1].text != speech.text:
                shortened.append(kept[-1])
        elif speech.t < recorded.t or speech.end > recorded.end:
            kept.append(speech)
            unrecorded.append(speech)
        else:
            unheard.append(speech)
            # The agent's recogniser heard the visitor, whatever the recorder missed.
            if speaker == VISITOR:
                kept.append(speech)
    fate = "kept at the log's times" if speaker == VISITOR else "left out as never played"
    notices += _listed(f"{speaker} speech in the log but not in the audio is {fate}", unheard)
    notices += _listed(f"{speaker} speech from outside the audio is kept at the log's times", unrecorded)
    notices += _listed(f"{speaker} speech stopped before its logged end, and only the words heard count", shortened)
    return kept


def _unlogged(speaker: str, spans: list[Span], notices: list[str]) -> list[Speech]:
    added = [speech for speech in wordless_speech(speaker, spans) if speech.end - speech.t >= SHORTEST_UNLOGGED_MS]
    notices += _listed(f"{speaker} speech in the audio but not in the log is added", added)
    return added


def _listed(what: str, utterances: list[Speech]) -> list[str]:
    times = ", ".join(seconds(speech.t) for speech in utterances[:3])
    more = f" and {len(utterances) - 3} more" if len(utterances) > 3 else ""
    return [f"{what}: at {times}{more}"] if utterances else []


def _other_events(recording: Recording, heard: list[Speech]) -> Iterator[Event]:
    starts = {speech.id: speech.t for speech in heard}
    for event in recording.events:
        if isinstance(event, Truncated):
            if event.speech in starts:
                yield replace(event, t=max(event.t, starts[event.speech]))
        elif isinstance(event, End):
            yield End(max(event.t, *(speech.end for speech in heard)))
        elif not isinstance(event, Speech):
            yield event


def _delayed(item: Any, delay: int) -> Any:
    changes = {name: getattr(item, name) + delay for name in ("t", "end") if name in item.__struct_fields__}
    if isinstance(item, Speech):
        changes["words"] = tuple(_delayed(word, delay) for word in item.words)
    return replace(item, **changes)
