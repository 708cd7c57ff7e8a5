"""A receipt for each job. Its outcome comes from what the visitor did, never from what the agent said of itself."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import Literal, NamedTuple

from msgspec import Struct

from iib.results.ledger.jobs import Job, is_on_screen
from iib.results.ledger.reactions import Reaction, reaction
from iib.text.questions import asks
from iib.tracks.probe import quote
from iib.tracks.timeline import Timeline, Window

Outcome = Literal["accepted", "corrected", "abandoned", "unseen"]

_MOST_QUESTION_TURNS = 12  # how far back a request is looked for


class Receipt(Struct, gc=False):
    system: str
    session: str
    date: str | None
    action: str  # the id of its first attempt
    t: int
    kind: str
    target: str | None
    request: str
    lane: str | None  # of its last attempt
    failed_lanes: list[str]
    why: str | None
    attempts: int
    ms: int | None  # from dispatch to its end, where that was observed
    questions: int  # that the agent asked between the request and the result
    landed: bool | None
    artifact: str | None
    outcome: Outcome = "unseen"
    outcome_t: int | None = None
    because: str = ""
    lesson: str | None = None
    accepted_t: int | None = None  # kept when the acceptance is later withdrawn


class _Said(NamedTuple):
    t: int
    text: str
    reaction: Reaction | None


def receipts_for(jobs: list[Job], timeline: Timeline) -> list[Receipt]:
    reader = _Reader(jobs, timeline)
    return [reader.receipt(index) for index in range(len(jobs))]


class _Reader:
    def __init__(self, jobs: list[Job], timeline: Timeline) -> None:
        self._jobs, self._timeline = jobs, timeline
        self._asked_before = [0]  # questions among the agent's utterances up to each one
        for utterance in timeline.voice.utterances:
            self._asked_before.append(self._asked_before[-1] + asks(utterance.text))
        self._corrections = self._find_corrections()
        self._uses: defaultdict[str | None, list[int]] = defaultdict(list)
        for action in timeline.actions:
            if action.verb in ("open", "expand", "play"):
                self._uses[action.target].append(action.t)

    def receipt(self, index: int) -> Receipt:
        job, session = self._jobs[index], self._timeline.session
        first, last = job[0], job[-1]
        request = self._request(index)
        # Jobs dispatched together for one request each owe its questions; an earlier job's are its own.
        until = last.ended_at if last.ended_at is not None else last.action.t
        receipt = Receipt(
            session.system,
            session.id,
            session.date,
            first.action.id,
            first.action.t,
            first.action.verb,
            first.action.target,
            request.turn.text if request.turn else "",
            last.action.lane,
            [
                attempt.action.lane
                for attempt in job
                if attempt.action.lane and (attempt is not last or last.landed is False)
            ],
            first.action.why,
            len(job),
            None if last.ended_at is None else last.ended_at - first.action.t,
            self._questions(request.t, until),
            last.landed,
            next((effect.artifact for effect in reversed(last.effects) if effect.artifact), None),
        )
        self._settle(receipt, index)
        return receipt

    def _settle(self, receipt: Receipt, index: int) -> None:
        last = self._jobs[index][-1]
        name = f"{receipt.kind}{f' for {receipt.target}' if receipt.target else ''}"
        landing = next((effect.t for effect in last.effects if effect.ok), None)
        response = None if landing is None else self._response(landing)
        opened = next(
            (t for t in self._uses.get(receipt.artifact or "", ()) if landing is not None and t > landing), None
        )
        if response and response.reaction == "approval":
            receipt.accepted_t, receipt.because = response.t, f"the visitor said {quote(response.text)}"
        elif opened is not None:
            receipt.accepted_t, receipt.because = opened, "the visitor had its result opened"

        def miss(outcome: Outcome, t: int, because: str, advice: str) -> None:
            receipt.outcome, receipt.outcome_t, receipt.because = outcome, t, because
            stop = "" if because.endswith(('."', '?"', '!"')) else "."
            receipt.lesson = f"With {name}, {because}{stop} {advice}"

        if said := self._corrections.get(index):
            miss("corrected", said.t, f"the visitor had to say {quote(said.text)}", "Do it that way from the start.")
        elif last.landed is False:
            lanes = f" ({', '.join(receipt.failed_lanes)})" if receipt.failed_lanes else ""
            tries = "the one attempt" if receipt.attempts == 1 else f"each of {receipt.attempts} attempts"
            miss("abandoned", last.effects[-1].t, f"{tries}{lanes} failed", "Say so at once, and offer another way.")
        elif quit_ := self._giving_up(index, response):
            waited = f"{(quit_.t - receipt.t) / 1000:.0f} s"
            words = f", saying {quote(quit_.text)}" if quit_.text else ""
            advice = "Be quicker, or check first that it is wanted."
            miss("abandoned", quit_.t, f"it was given up after {waited}{words}", advice)
        elif receipt.accepted_t is not None:
            receipt.outcome, receipt.outcome_t = "accepted", receipt.accepted_t
        elif landing is None:
            receipt.because = "nothing was seen to come of it"
        else:
            receipt.because = (
                "the visitor said nothing of it" if response else "the visitor was not heard from after it"
            )

    def _questions(self, start: float, end: float) -> int:
        voice = self._timeline.voice
        return (
            self._asked_before[voice.first_from(end)]
            - self._asked_before[min(voice.first_from(start), voice.first_from(end))]
        )

    def _said(self, window: Window) -> _Said:
        before = self._timeline.windows[max(0, window.index - 1)]
        text = window.turn.text if window.turn else ""
        return _Said(window.t, text, reaction(text, answering=self._questions(before.t, window.t) > 0))

    def _request(self, index: int) -> Window:
        """The turn that asked for the job: the one before any run of questions and answers that led up to it."""
        windows = self._timeline.windows
        window = self._timeline.window_at(self._jobs[index][0].action.t)
        for _ in range(_MOST_QUESTION_TURNS):
            before = windows[window.index - 1]
            if window.index < 2 or not self._questions(before.t, window.t):
                break
            if before.actions:  # that turn asked for other work, but the question that followed was for this
                return Window(before.index, before.step, window.turn, before.actions[-1].t, before.until, [])
            window = before
        return window

    def _response(self, landing: int) -> _Said | None:
        """The visitor's first turn once the agent has begun to tell of the result."""
        timeline = self._timeline
        voice = timeline.voice
        later = (voice.utterances[at] for at in range(voice.first_from(landing), len(voice.utterances)))
        told = next((utterance for utterance in later if not utterance.token), None)
        following = bisect_right(timeline.turn_starts, told.t) + 1 if told else len(timeline.windows)
        return self._said(timeline.windows[following]) if following < len(timeline.windows) else None

    def _giving_up(self, index: int, response: _Said | None) -> _Said | None:
        job, timeline = self._jobs[index], self._timeline
        last = job[-1]
        first = bisect_right(timeline.turn_starts, job[0].action.t) + 1
        # With no end in sight, only the next turn can be taken to be about it.
        stop = first + 1 if last.ended_at is None else bisect_right(timeline.turn_starts, last.ended_at) + 1
        waiting = [self._said(window) for window in timeline.windows[first:stop]]
        if last.cancelled_at is not None and not last.landed:
            return waiting[-1] if waiting else _Said(last.cancelled_at, "", None)
        return next((said for said in [*waiting, response] if said and said.reaction == "giving_up"), None)

    def _find_corrections(self) -> dict[int, _Said]:
        """Each job that a turn put right: the one that was then redone, or else the one just reported."""
        jobs, starts = self._jobs, [job[0].action.t for job in self._jobs]
        corrections: dict[int, _Said] = {}
        latest_of_kind: dict[str, int] = {}
        amended = {
            self._timeline.window_at(change.t).index: index
            for index, job in enumerate(jobs)
            for change in job[-1].changes
            if change.change == "amend"
        }
        known = 0
        for window in self._timeline.windows[1:]:
            first, stop = bisect_left(starts, window.t), bisect_left(starts, window.until)
            latest_of_kind |= {jobs[index][0].action.verb: index for index in range(known, first)}
            known = first
            if not first or (said := self._said(window)).reaction not in ("complaint", "objection"):
                continue
            verbs = [job[0].action.verb for job in jobs[first:stop]]
            redone = [latest_of_kind[verb] for verb in verbs if verb in latest_of_kind]
            # An objection is weak evidence, so it must come straight after the work that is done again.
            targets = [index for index in redone if said.reaction == "complaint" or self._is_fresh(index, window)]
            if not targets and said.reaction == "complaint":
                targets = [amended[window.index]] if window.index in amended else []
                targets = targets or ([first - 1] if self._is_fresh(first - 1, window) else [])
            for index in targets:
                corrections.setdefault(index, said)
        return corrections

    def _is_fresh(self, index: int, window: Window) -> bool:
        """Whether this turn came while the job ran, or is the first since the agent told of it."""
        last = self._jobs[index][-1]
        if window.actions and all(is_on_screen(action, self._timeline) for action in window.actions):
            return False  # it was about the screen
        ended = last.action.t if last.ended_at is None else last.ended_at
        response = self._response(ended)
        return window.t <= (response.t if response else ended)
