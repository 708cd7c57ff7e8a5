"""The queue to the model. It holds briefly while the link is healthy, long while it is down, and sheds only audio."""

from collections import deque

from iib.loop.mechanism import Mechanism
from iib.loop.policy import MicrophoneBounds
from iib.protocol.commands import Tell
from iib.protocol.signals import Heard


class Microphone(Mechanism[MicrophoneBounds]):
    def reset(self) -> None:
        self.up = True
        self.held: deque[tuple[int, Tell]] = deque()

    def frame(self, heard: Heard) -> None:
        if heard.level is None or heard.level >= self.bounds.gate:
            self.send(Tell("audio", frame=heard.frame))

    def send(self, message: Tell) -> None:
        now = self.loop.timers.now
        self.held.append((now, message))
        if self.up:
            # A drop is noticed late, so what was just sent may have to be sent again.
            while self.held[0][0] < now - self.bounds.healthy_hold_ms:
                self.held.popleft()
            self.loop.send(message)
        else:
            self.shed()

    def link_changed(self, *, up: bool) -> None:
        if up and not self.up:
            self.shed()
            for _, message in self.held:
                self.loop.send(message)
            self.held.clear()
        self.up = up

    def shed(self) -> None:
        oldest = self.loop.timers.now - self.bounds.down_hold_ms
        excess = sum(message.kind == "audio" for _, message in self.held) - self.bounds.capacity
        kept: deque[tuple[int, Tell]] = deque()
        for sent_at, message in self.held:
            if message.kind == "audio" and (excess > 0 or sent_at < oldest):
                excess -= 1
            else:
                kept.append((sent_at, message))
        self.held = kept
