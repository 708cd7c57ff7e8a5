"""The audio and frames that a recording names."""

from pathlib import Path


def file_beside(recording: Path, name: str) -> Path | None:
    """None unless it is a file in the recording's folder or below, so that a recording cannot point at any other."""
    try:
        folder = recording.parent.resolve()
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):  # a name that is too long or holds a zero byte, or a loop of links
        return None
