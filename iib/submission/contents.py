"""The recordings of a run, and the files that they name."""

from collections.abc import Iterator
from pathlib import Path

from iib.errors import Problem
from iib.recording.events import Frame
from iib.recording.media import file_beside
from iib.recording.recording import Recording
from iib.submission.archive import is_inside


def media_names(recording: Recording) -> list[str]:
    return [*filter(None, [recording.session.audio]), *(frame.file for frame in recording.of(Frame))]


def media_path(recording: Recording, name: str) -> Path | None:
    """None unless it is beside the recording, under a name that an archive can hold."""
    return file_beside(Path(recording.file or ""), name) if is_inside(name) else None


def missing_media(recording: Recording) -> Iterator[Problem]:
    for name in media_names(recording):
        if media_path(recording, name) is None:
            yield Problem(f"it names {name!r}, which is not a file beside it", recording.file, recording.line)
