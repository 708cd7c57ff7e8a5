"""The audio and frames of as many recordings as there is room and time for."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import Struct

from iib.errors import InputError
from iib.harness.parallel import Workers, ordered_map
from iib.harness.sources import locate
from iib.recording.media import file_beside
from iib.report.html.sessions import Candidate, MediaFiles, embedded
from iib.text.display import printable

BYTES_PER_MS = 4.1  # of audio, with its waveform, as base 64
BYTES_PER_FRAME = 12_000  # a guess that only decides how many are worth encoding
# Encoding is what takes time, so it is bounded apart from size: 24 MB allow twenty minutes of audio and 400 frames.
AUDIO_SHARE = FRAME_SHARE = 0.205


class Media(Struct, omit_defaults=True):
    sound: Struct | None = None  # a `Sound`, whose module loads NumPy
    frames: list[tuple[int, int]] = []  # each frame's time, and its place in `pictures`
    pictures: list[bytes] = []
    notices: list[str] = []


def media_within(candidates: Sequence[Candidate], limit: int, room: int, jobs: int | None) -> dict[int, Media]:
    """By place in `candidates`. The first come first."""
    found: dict[int, Media] = {}
    planned = dict(_plan(candidates, limit))
    work = partial(_media_of, int(limit * AUDIO_SHARE / BYTES_PER_MS))
    with closing(ordered_map(work, planned.values(), Workers(jobs), label="Encoding audio and frames")) as made:
        for place, media in zip(planned, made, strict=True):
            if (size := len(embedded(media)) + 100) <= room:
                found[place] = media
                room -= size
    return found


def _plan(candidates: Sequence[Candidate], limit: int) -> Iterator[tuple[int, MediaFiles]]:
    audio_room, frame_room = limit * AUDIO_SHARE, limit * FRAME_SHARE
    for place, candidate in enumerate(candidates):
        if files := candidate.media:
            audio = candidate.summary.ms * BYTES_PER_MS if files.audio else 0
            frames = len(files.frames) * BYTES_PER_FRAME
            if audio <= audio_room and frames <= frame_room:
                audio_room, frame_room = audio_room - audio, frame_room - frames
                yield place, files


def _media_of(longest_ms: int, files: MediaFiles) -> Media:
    media = Media()
    recording = locate(files.recording)
    if files.audio:
        from iib.report.html.sound import sound_of

        try:
            media.sound = sound_of(_beside(recording, files.audio), files.audio_start_ms, longest_ms)
            media.notices += [] if media.sound else ["The audio is left out: it is too long for this report's size."]
        except InputError as error:
            media.notices.append(_left_out(files.audio, error))
    if files.frames:
        from iib.report.html.pictures import picture_of

        places: dict[bytes, int] = {}
        for frame in files.frames:
            try:
                place = places.setdefault(picture_of(_beside(recording, frame.file)), len(places))
            except InputError as error:
                media.notices.append(_left_out(frame.file, error))
                place = -1  # or the frame before would stand for this one
            media.frames.append((frame.t, place))
        media.pictures = list(places)
    return media


def _beside(recording: Path, name: str) -> Path:
    if (path := file_beside(recording, name)) is None:
        raise InputError.at("is not a file in the recording's folder")
    return path


def _left_out(name: str, error: InputError) -> str:
    return printable(f"{name} is left out: it {error.problems[0].cause}.")
