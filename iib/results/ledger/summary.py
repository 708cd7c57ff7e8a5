"""The ledger: receipts summed up by kind and over time, and each lane's standing. There is no overall score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from statistics import fmean, median
from typing import Literal, NamedTuple

from msgspec import Struct

from iib.results.ledger.receipts import Outcome, Receipt

LEDGER_FORMAT = 1
FEWEST_JOBS = 5  # below this a kind is still learning, and shows no figure
DISTINCT_FOR_PERMANENCE = 2
MOST_BLOCKS = 4  # that undated jobs are cut into


class Entry(NamedTuple):
    """What one recording adds to the ledger."""

    system: str
    session: str
    date: str | None
    receipts: list[Receipt]
    retractions: list[tuple[int, str]]  # when, and which artifact
    other_actions: int


class Record(Struct):
    """How a run of jobs went. The figures are null while it is still learning."""

    period: str
    jobs: int
    text: str  # "8 of 10", or "still learning"
    outcomes: dict[Outcome, int] | None = None
    questions: float | None = None  # a job, on average
    median_ms: int | None = None


class Kind(Struct):
    system: str
    kind: str
    record: Record
    over_time: list[Record]
    win: Receipt | None
    miss: Receipt | None  # null only if every job was accepted


class Step(Struct):
    change: Literal["promoted", "demoted"]
    session: str
    t: int


class Lane(Struct):
    system: str
    lane: str
    standing: Literal["temporary", "permanent"] = "temporary"
    jobs: int = 0  # that it was given
    artifacts: list[str] = []  # accepted, distinct and not retracted
    history: list[Step] = []


class Ledger(Struct, kw_only=True):
    format: int = LEDGER_FORMAT
    sessions: int
    kinds: list[Kind]
    lanes: list[Lane]
    receipts: list[Receipt]
    notices: list[str]


def summarise(entries: Iterable[Entry], notices: Sequence[str] = ()) -> Ledger:
    kept, sessions, others = [], 0, 0
    for entry in entries:
        sessions += 1
        others += entry.other_actions
        if entry.receipts or entry.retractions:
            kept.append(entry)
    if dated := all(_moment(entry.date) for entry in kept):
        kept.sort(key=lambda entry: _moment(entry.date) or datetime.min)
    lanes = _lanes(kept)
    receipts = [receipt for entry in kept for receipt in entry.receipts]
    by_kind: defaultdict[tuple[str, str], list[Receipt]] = defaultdict(list)
    for receipt in receipts:
        by_kind[receipt.system, receipt.kind].append(receipt)
    notes = list(notices)
    if others:
        notes.append(f"Actions that are not jobs (card verbs, browsing, hang-ups): {others:,}. Trajectories hold them.")
    if receipts and not dated:
        notes.append("Not every session has a `date`, so time is the order in which they were read.")
    if receipts and not lanes:
        notes.append("No action names its `lane`, so no lane has a standing.")
    kinds = [_kind(*key, by_kind[key], dated=dated) for key in sorted(by_kind)]
    return Ledger(sessions=sessions, kinds=kinds, lanes=lanes, receipts=receipts, notices=notes)


def _moment(date: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(date or "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _kind(system: str, kind: str, receipts: list[Receipt], *, dated: bool) -> Kind:
    periods: defaultdict[str, list[Receipt]] = defaultdict(list)
    blocks = max(1, min(MOST_BLOCKS, len(receipts) // FEWEST_JOBS))
    for place, receipt in enumerate(receipts):
        moment = _moment(receipt.date) if dated else None
        periods[f"{moment:%G-W%V}" if moment else f"part {place * blocks // len(receipts) + 1} of {blocks}"].append(
            receipt
        )
    wins = [receipt for receipt in receipts if receipt.outcome == "accepted"]
    latest_first = [receipt for receipt in reversed(receipts) if receipt.outcome != "accepted"]
    return Kind(
        system,
        kind,
        _record("all", receipts),
        [_record(period, some) for period, some in periods.items()],
        min(wins, key=lambda receipt: (receipt.questions, receipt.ms or 0), default=None),
        min(latest_first, key=lambda receipt: receipt.outcome == "unseen", default=None),
    )


def _record(period: str, receipts: list[Receipt]) -> Record:
    if len(receipts) < FEWEST_JOBS:
        return Record(period, len(receipts), "still learning")
    counts = Counter(receipt.outcome for receipt in receipts)
    times = [receipt.ms for receipt in receipts if receipt.ms is not None]
    return Record(
        period,
        len(receipts),
        f"{counts['accepted']:,} of {len(receipts):,}",
        {outcome: counts[outcome] for outcome in ("accepted", "corrected", "abandoned", "unseen")},
        round(fmean(receipt.questions for receipt in receipts), 2),
        round(median(times)) if len(times) >= FEWEST_JOBS else None,
    )


def _lanes(entries: list[Entry]) -> list[Lane]:
    """Goes through the evidence in order. A retraction also rewrites the receipts that it withdraws."""
    lanes: dict[tuple[str, str], Lane] = {}
    standing: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # accepted jobs for each artifact
    accepted: defaultdict[tuple[str, str], list[Receipt]] = defaultdict(list)  # by system and artifact

    def weigh(receipt: Receipt, change: int, entry: Entry, t: int) -> None:
        if not (receipt.lane and receipt.artifact):
            return
        lane, evidence = lanes[receipt.system, receipt.lane], standing[receipt.system, receipt.lane]
        evidence[receipt.artifact] += change
        if not evidence[receipt.artifact]:
            del evidence[receipt.artifact]
        # A job has one artifact, so distinct artifacts come from distinct jobs.
        if (earned := len(evidence) >= DISTINCT_FOR_PERMANENCE) != (lane.standing == "permanent"):
            lane.standing = "permanent" if earned else "temporary"
            lane.history.append(Step("promoted" if earned else "demoted", entry.session, t))

    for entry in entries:
        moments: list[tuple[int, int, Receipt | str]] = [(t, -1, artifact) for t, artifact in entry.retractions]
        for receipt in entry.receipts:
            for name in dict.fromkeys(filter(None, (*receipt.failed_lanes, receipt.lane))):
                lanes.setdefault((entry.system, name), Lane(entry.system, name)).jobs += 1
            if receipt.accepted_t is not None and receipt.accepted_t <= (receipt.outcome_t or 0):
                moments.append((receipt.accepted_t, 1, receipt))
                if receipt.outcome != "accepted":
                    moments.append((receipt.outcome_t or 0, -1, receipt))
        for t, change, what in sorted(moments, key=lambda moment: (moment[0], -moment[1])):
            if isinstance(what, Receipt):
                weigh(what, change, entry, t)
                if what.outcome == "accepted" and what.artifact:
                    accepted[entry.system, what.artifact].append(what)
                continue
            for receipt in accepted.pop((entry.system, what), ()):
                weigh(receipt, -1, entry, t)
                receipt.outcome = "corrected"
                receipt.because = f"its result {what} was retracted in session {entry.session} at {t} ms"
                receipt.lesson = f"With {receipt.kind}, {receipt.because}. Check such a result before relying on it."
    for key, lane in lanes.items():
        lane.artifacts = sorted(standing[key])
    return [lanes[key] for key in sorted(lanes)]
