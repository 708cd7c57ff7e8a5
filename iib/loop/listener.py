"""An occasional "mm-hm" during a long turn."""

from iib.loop.delivery import Line
from iib.loop.mechanism import Mechanism
from iib.loop.policy import ListenerBounds
from iib.protocol.signals import Heard


class Listener(Mechanism[ListenerBounds]):
    def speech_started(self, heard: Heard) -> None:
        if self.bounds.every_ms and heard.level is not None and heard.speaker == "visitor":
            self.loop.timers.start("listening", self.bounds.every_ms, self.murmur)

    def speech_ended(self) -> None:
        self.loop.timers.cancel("listening")

    def murmur(self) -> None:
        loop = self.loop
        if loop.floor.visitor_speaking:
            if not loop.floor.loop_speaking:
                loop.delivery.speak(Line(loop.new_id(), "Mm-hm.", "token", loop.turn, loop.timers.now))
            loop.timers.start("listening", self.bounds.every_ms, self.murmur)
