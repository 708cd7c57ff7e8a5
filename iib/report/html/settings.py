"""What a user may choose about a report."""

from typing import TYPE_CHECKING, NamedTuple

from iib.errors import InputError

if TYPE_CHECKING:
    from iib.report.listener.listener import Listener

TITLE = "iib report"
MAX_MB = 24.0


class Settings(NamedTuple):
    title: str = TITLE
    max_mb: float = MAX_MB
    media: bool = True
    hide_held_out: bool = False
    listen: bool = False
    topic: str | None = None

    def load_listener(self) -> "Listener | None":
        if not self.listen:
            if self.topic is not None:
                raise InputError.at("--topic is for the listener; add --listen")
            return None
        from iib.report.listener.listener import Listener

        return Listener(self.topic)
