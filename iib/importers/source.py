"""One file to read, with the files that belong to the same call."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from iib.audio.call import CallAudio


class Source(Struct, gc=False):
    path: Path
    # "log" also covers format 1, and files that turn out to be unrelated.
    kind: Literal["log", "audio", "channels", "full-duplex-bench", "skipped"] = "log"
    name: str = ""  # the id of a call that has none of its own
    named: bool = False  # by the user, and not just met in a folder
    audio: CallAudio | None = None
    transcripts: tuple[tuple[str | None, Path], ...] = ()  # Whisper JSON, and whose channel it is of, if one's
    screens: tuple[Path, ...] = ()
    labels: tuple[Path, ...] = ()
    shared: tuple[Path, ...] = ()  # those of `screens` and `labels` that serve a whole folder
    why_skipped: str = ""

    @property
    def files(self) -> tuple[Path, ...]:
        """All that this source alone reads."""
        if self.kind == "skipped":
            return ()
        beside = (*(self.audio.paths if self.audio else ()), *(path for _, path in self.transcripts))
        own = (path for path in self.screens + self.labels if path not in self.shared)
        return (
            tuple(dict.fromkeys((self.path, *beside, *own))) if beside or self.screens or self.labels else (self.path,)
        )
