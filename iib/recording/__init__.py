"""Recording format 1."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from iib.recording.recorder import Recorder

__all__ = ["Recorder"]


def __getattr__(name: str) -> object:
    if name == "Recorder":
        from iib.recording.recorder import Recorder

        return Recorder
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
