"""Which recordings get full detail when there is not room for all."""

from collections import Counter
from collections.abc import Iterator

from iib.report.html.sessions import WRAPPING_BYTES, Candidate, embedded
from iib.results.tally import Tallies, Tally


def size_of(candidate: Candidate) -> int:
    return len(candidate.detail) + len(embedded(candidate.summary)) + WRAPPING_BYTES


def worst_first(candidate: Candidate) -> tuple[int, float, str]:
    summary = candidate.summary
    return -len(summary.faults), 1.0 if summary.score is None else summary.score, summary.id


def select(candidates: list[Candidate], tallies: Tallies, room: int) -> list[Candidate]:
    """Those that the results quote, then each row's worst in turn, each with its twins in other rows."""
    quoted = {(row, session) for row, tally in tallies.items() for session in _quoted(tally)}
    ranked = sorted(candidates, key=worst_first)
    taken: Counter[object] = Counter()
    places: dict[str, int] = {}
    for candidate in ranked:
        taken[candidate.row] += 1
        twin, place = candidate.summary.twin, taken[candidate.row]
        places[twin] = min(place, places.get(twin, place))
    ranked.sort(key=lambda each: ((each.row, each.summary.id) not in quoted, places[each.summary.twin]))
    kept = []
    for candidate in ranked:
        size = size_of(candidate)
        if size <= room:
            kept.append(candidate)
            room -= size
        elif size * 10 < sum(map(size_of, kept)):
            break  # the page is full; only an outsized recording is passed over for better ones
    return kept


def _quoted(tally: Tally) -> Iterator[str]:
    for track in tally.tracks.values():
        yield from (moment.session for moment in (*track.worst.moments, track.best) if moment)
    for worst in tally.worst_faults.values():
        yield from (moment.session for moment in worst.moments)
    yield from (crash.session for crash in tally.first_crashes)
