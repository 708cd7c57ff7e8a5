"""One session in memory."""

from typing import TypeVar

from msgspec import Struct

from iib.recording.events import Event, Session

E = TypeVar("E", bound=Event)


class Recording(Struct):
    session: Session
    events: list[Event]  # in any order
    file: str | None = None  # where it came from, for messages and for the audio and frames beside it
    line: int | None = None
    notices: list[str] = []  # what a user should know about how it was read
    original: bytes = b""  # the lines it was read from, which hold any fields and types that iib does not know
    heard_from: tuple[str, ...] = ()  # the audio that an importer listened to: one stereo file, or one for each side

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if type(event) is kind]
