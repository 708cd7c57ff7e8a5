"""One recording's entry in the ledger, and a row for each of its actions, failures included, to train on."""

import msgspec
from msgspec import Struct

from iib.recording.events import Retracted
from iib.recording.recording import Recording
from iib.results.ledger.jobs import Attempt, attempts_in, jobs_among
from iib.results.ledger.receipts import Receipt, receipts_for
from iib.results.ledger.summary import LEDGER_FORMAT, Entry
from iib.suite.rubric import Rubric
from iib.tracks.timeline import Timeline

_MOST_SAID = 5  # utterances of the agent that are kept after an action


class TrajectoryRow(Struct, gc=False):
    system: str
    session: str
    evidence: str
    step: int
    action: str
    t: int
    heard: str  # the visitor's turn that it followed
    verb: str
    target: str | None
    args: str | None  # as JSON
    role: str
    lane: str | None
    why: str | None
    changes: str | None  # amendments, as JSON
    ok: bool | None
    ms: int | None
    artifact: str | None
    said: str  # what the agent went on to say before the visitor's next turn
    job: str | None  # the id of the job's first action
    outcome: str | None
    lesson: str | None
    format: int = LEDGER_FORMAT


def read_entry(recording: Recording, rubric: Rubric, *, with_rows: bool) -> tuple[Entry, list[TrajectoryRow]]:
    timeline, session = Timeline(recording, rubric), recording.session
    attempts = attempts_in(timeline)
    jobs = jobs_among(attempts, timeline)
    receipts = receipts_for(jobs, timeline) if jobs else []
    receipt_of = {attempt: receipt for job, receipt in zip(jobs, receipts, strict=True) for attempt in job}
    retractions = [(event.t, event.artifact) for event in timeline.of(Retracted)]
    entry = Entry(session.system, session.id, session.date, receipts, retractions, len(attempts) - len(receipt_of))
    listed = enumerate(attempts if with_rows else ())
    return entry, [_row(timeline, step, attempt, receipt_of.get(attempt)) for step, attempt in listed]


def _row(timeline: Timeline, step: int, attempt: Attempt, receipt: Receipt | None) -> TrajectoryRow:
    session, action, ended, voice = timeline.session, attempt.action, attempt.ended_at, timeline.voice
    turn = timeline.window_at(action.t).turn
    first = voice.first_from(action.t)
    stop = min(first + _MOST_SAID, voice.first_from(timeline.window_at(ended or action.t).until))
    return TrajectoryRow(
        session.system,
        session.id,
        session.evidence.speech,
        step,
        action.id,
        action.t,
        turn.text if turn else "",
        action.verb,
        action.target,
        None if action.args is None else msgspec.json.encode(action.args).decode(),
        action.role,
        action.lane,
        action.why,
        msgspec.json.encode(attempt.changes).decode() if attempt.changes else None,
        attempt.landed,
        None if ended is None else ended - action.t,
        attempt.effects[-1].artifact if attempt.effects else None,
        " ".join(utterance.text for utterance in voice.utterances[first:stop]),
        receipt.action if receipt else None,
        receipt.outcome if receipt else None,
        receipt.lesson if receipt else None,
    )
