"""Which files hold a call's audio. Cheap to import: nothing here loads numpy until a file is opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from iib.errors import InputError

if TYPE_CHECKING:
    from soundfile import SoundFile

AUDIO_SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus")


class CallAudio(NamedTuple):
    """One stereo file, or the visitor's mono file with the agent's in `agent_path`."""

    path: Path
    agent_path: Path | None = None
    agent_channel: int | None = None  # of a stereo file; when not said it is 1, unless a log shows otherwise

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path,) if self.agent_path is None else (self.path, self.agent_path)


def is_audio(head: bytes) -> bool:
    """Whether a file's first twelve bytes are those of WAV, FLAC, Ogg or MP3."""
    wav = head[:4] in (b"RIFF", b"RF64") and head[8:12] == b"WAVE"
    mp3_frame = len(head) > 1 and head[0] == 0xFF and head[1] & 0xE6 == 0xE2
    return wav or mp3_frame or head.startswith((b"fLaC", b"OggS", b"ID3\x02", b"ID3\x03", b"ID3\x04"))


@contextmanager
def opened(path: Path) -> Iterator["SoundFile"]:
    """An audio file, with any failure to open or decode it turned into a message."""
    import soundfile

    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw.fileno(), closefd=False) as file:
            yield file
    except soundfile.LibsndfileError as error:
        cause = error.error_string.removeprefix("Error : ").rstrip(".") or "the file is damaged or cut short"
        raise InputError.at(f"cannot be read as WAV, FLAC, MP3 or Ogg audio: {cause}", path) from error
    except OSError as error:
        raise InputError.at(error.strerror or str(error), path) from error


def channel_count(path: Path) -> int:
    with opened(path) as file:
        return int(file.channels)
