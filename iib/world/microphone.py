"""What an agent senses of the room, and the link that carries it."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Literal

from iib.protocol.screen import CUE
from iib.protocol.signals import Heard, Link, Played
from iib.recording.events import Outage
from iib.script.script import Step
from iib.world.take import Take

# Frames matter one by one only when some can be lost, so they are long unless the script drops the link.
_FRAME_MS, _FINE_FRAME_MS = 2000, 250
_ROOM_TONE_FRAME_MS, _ROOM_TONE_LEVEL = 85, 0.05
_DROP_NOTICED_MS = 200


class Microphone:
    def __init__(self, take: Take) -> None:
        self.take = take
        self.down_until = 0
        self._frames = count(1)
        self._frame_ms = _FINE_FRAME_MS if any(step.kind == "outage" for step in take.script.steps) else _FRAME_MS

    def pick_up(self, step: Step, on_frame: Callable[[int], None] | None = None) -> None:
        """Sense an utterance or a sound that starts now."""
        take, sensing = self.take, step.sensing
        if step.kind == "sound" and step.text == CUE:
            take.outbox.append(Played(take.now, CUE, "start"))
            take.after(step.ms, lambda: take.outbox.append(Played(take.now, CUE, "end", step.ms)))
        if "start" not in sensing.missed:
            self._edge(step, "start")
        for ms in (*range(self._frame_ms, step.ms, self._frame_ms), step.ms):
            take.after(ms, partial(self._frame, step.speaker, step.level, on_frame))
        if "end" not in sensing.missed:
            take.after(step.ms, partial(self._edge, step, "end"))
        for ms in range(_ROOM_TONE_FRAME_MS, sensing.room_tone_ms, _ROOM_TONE_FRAME_MS):
            take.after(step.ms + ms, partial(self._frame, step.speaker, _ROOM_TONE_LEVEL, None))
        if step.kind == "speech" and sensing.transcript_ms is not None:
            take.after(step.ms + sensing.transcript_ms, partial(self._transcript, step))

    def drop_link(self, ms: int) -> None:
        take = self.take
        self.down_until = take.now + ms
        take.events.append(Outage(take.now, self.down_until))
        take.after(min(ms, _DROP_NOTICED_MS), lambda: take.outbox.append(Link(take.now, up=False)))
        take.after(ms, lambda: take.outbox.append(Link(take.now, up=True)))

    def _edge(self, step: Step, kind: Literal["start", "end"]) -> None:
        self.take.outbox.append(Heard(self.take.now, kind, step.speaker, level=step.level))

    def _frame(self, speaker: str, level: float | None, on_frame: Callable[[int], None] | None) -> None:
        frame = next(self._frames)
        if on_frame:
            on_frame(frame)
        self.take.outbox.append(Heard(self.take.now, "audio", speaker, level=level, frame=frame))

    def _transcript(self, step: Step) -> None:
        take = self.take
        if take.now < self.down_until:
            take.after(self.down_until - take.now, partial(self._transcript, step))
        else:
            text = step.sensing.heard_as or step.text
            take.outbox.append(Heard(take.now, "text", step.speaker, text, final=step.sensing.final))
