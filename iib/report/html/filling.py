"""Filling the room that the scores leave in a page: recordings first, then notes, then audio and frames."""

import math
from typing import TYPE_CHECKING

from iib.errors import InputError
from iib.report.html.media import media_within
from iib.report.html.page import Overview, render
from iib.report.html.reading import Read
from iib.report.html.selection import select, size_of
from iib.report.html.sessions import WRAPPING_BYTES, Candidate, embedded

if TYPE_CHECKING:
    from iib.report.listener.listener import Listener

DETAIL_SHARE = 0.55


def fill(
    overview: Overview, read: Read, limit: int, listener: "Listener | None", *, media: bool, jobs: int | None
) -> tuple[dict[str, bytes], list[str]]:
    """Lists in `overview` the recordings that fit. Returns their parts, and notices of media that cannot be used."""
    room = limit - len(render(overview, {})) - WRAPPING_BYTES
    if room < 0:
        raise InputError.at(f"the scores alone need {math.ceil((limit - room) / 1e5) / 10} MB; raise --max-mb")
    kept = select(read.candidates, read.tallies, int(room * DETAIL_SHARE))
    parts = _list_sessions(overview, kept)
    room -= sum(map(size_of, kept))
    if listener:
        from iib.report.html.notes import add_notes

        room = add_notes(listener, kept, parts, room)
    found = media_within(kept, limit, room, jobs) if media else {}
    for place, each in found.items():
        parts[f"media-{place}"] = embedded(each)
        kept[place].summary.audio = each.sound is not None
    overview.without_media = sum(candidate.media is not None for candidate in kept) - len(found)
    return parts, [f"{kept[place].summary.id}: {notice}" for place, each in found.items() for notice in each.notices]


def _list_sessions(overview: Overview, kept: list[Candidate]) -> dict[str, bytes]:
    rows = {(row.result.system, row.result.conditions): n for n, row in enumerate(overview.rows) if row.file is None}
    sources: dict[str | None, int] = {}
    for candidate in kept:
        candidate.summary.row = rows[candidate.row]
        candidate.summary.source = sources.setdefault(candidate.file, len(sources))
    overview.sessions = [candidate.summary for candidate in kept]
    return {f"detail-{place}": candidate.detail for place, candidate in enumerate(kept)}
