"""Scoring the recordings once, and keeping the detail of as many as fit."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from iib.harness.parallel import Workers
from iib.harness.scoring import Scorer, score_recording
from iib.harness.sources import Location, map_parcels
from iib.importers.options import ImportOptions
from iib.recording.recording import Recording
from iib.report.html.held_out import is_held_out, totals_only
from iib.report.html.selection import select
from iib.report.html.sessions import Candidate, candidate_of
from iib.results.scored import Scored
from iib.results.tally import Tallies, merge_parts, tally_rows


class Read(NamedTuple):
    tallies: Tallies
    candidates: list[Candidate]
    held_out: int


def read_recordings(
    paths: Sequence[Location],
    scorer: Scorer,
    options: ImportOptions | None,
    workers: Workers,
    *,
    room: int,
    gated: bool,
    notices: list[str],
) -> Read:
    """Memory stays within a few times `room`, however many recordings there are."""
    tallies: Tallies = {}
    candidates: list[Candidate] = []
    held_out = held_bytes = 0
    work = partial(_judge, scorer, gated)
    parcels = map_parcels(work, _gather, paths, options, workers, label="Scoring", notices=notices, ids_per_row=True)
    with closing(parcels):
        for parcel in parcels:
            merge_parts(tallies, parcel.tallies)
            candidates += parcel.candidates
            held_out += parcel.held_out
            held_bytes += _bytes(parcel.candidates)
            if held_bytes > 4 * room:
                candidates = select(candidates, tallies, 2 * room)
                held_bytes = _bytes(candidates)
    return Read(tallies, candidates, held_out)


def _bytes(candidates: Iterable[Candidate]) -> int:
    return sum(len(candidate.detail) for candidate in candidates)


def _judge(scorer: Scorer, gated: bool, recording: Recording) -> tuple[Scored, Candidate | None]:
    scored = score_recording(recording, scorer)
    return scored, None if is_held_out(scored, gated=gated) else candidate_of(recording, scored, scorer.rubric)


def _gather(judged: Iterator[tuple[Scored, Candidate | None]]) -> Read:
    """Runs in a worker, so that nothing of a held-out recording comes back but totals."""
    listed = list(judged)
    hidden = [scored for scored, candidate in listed if candidate is None]
    tallies = tally_rows(scored for scored, candidate in listed if candidate)
    merge_parts(tallies, totals_only(tally_rows(hidden)))
    return Read(tallies, [candidate for _, candidate in listed if candidate], len(hidden))
