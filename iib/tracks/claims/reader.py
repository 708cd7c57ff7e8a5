"""From an utterance to what it claims: each clause's report, as the words after it leave it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from iib.text.sentences import sentences
from iib.tracks.claims.clauses import Clause, opening, read_clauses
from iib.tracks.claims.cues import Cue
from iib.tracks.claims.lexicon import AUXILIARIES, CHANGE_VERBS, DETERMINERS, TASK_THINGS
from iib.tracks.claims.phrases import ATTEMPT, Kind, Report
from iib.tracks.claims.reports import read_report
from iib.tracks.claims.triggers import may_report

_LONGEST_REMEMBERED = 400
_SHARED = (AUXILIARIES - {"have"}) | {"not"}


class Claim(NamedTuple):
    kind: Kind
    start: int  # the index of its sentence's first character
    text: str  # that sentence
    agentive: bool  # "I've booked it", as against the state "it is booked"


class _Reading:
    """The claims of one utterance so far, and what its last clauses lead a listener to expect."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.claimed: list[str] = []  # the words of the latest success
        self.regretted = self.retracting = self.reading_back = False

    def hear(self, start: int, sentence: str) -> None:
        elided, auxiliary = True, False
        clauses = read_clauses(sentence)
        for clause in clauses:
            self.regretted |= Cue.REGRET in clause.cues
            self.retracting |= Cue.RETRACTION in clause.cues
            # After "and" or "or", a bare verb shares the auxiliaries of the one before: "it can't be moved or closed".
            shared = clause.link in ("and", "or") and auxiliary and clause.words[0] in CHANGE_VERBS
            report = self._revise(clause, read_report(clause, elided and not shared, self.regretted), start)
            auxiliary = (report is None or report.kind != "success") and not _SHARED.isdisjoint(clause.words)
            if report is not None:
                self._add(Claim(report.kind, start, sentence, report.agentive), clause)
            elided = report is not None or _leaves_subject_open(clause, elided)
        if sum(len(clause.words) for clause in clauses) > 6:
            self.regretted = self.retracting = False

    def _revise(self, clause: Clause, report: Report | None, start: int) -> Report | None:
        """Drop the success that this clause takes back, and return what the clause adds."""
        last = self.claims[-1] if self.claims else None
        if Cue.READ_BACK in clause.cues:
            self.reading_back = True
            if last is not None and last.kind == "success" and not last.agentive and clause.words[0] in AUXILIARIES:
                self.claims.pop()
        if self.reading_back and report == Report("success", agentive=False):
            return None
        if last is None or clause.mood == "unreal":
            return report
        if last.kind == "failure" and Cue.TRIED in clause.cues and "again" not in clause.words and report == ATTEMPT:
            return None
        if last.kind != "success":
            return report
        if _doubts(clause, report):
            if last.start != start and not self._is_about_the_same(clause):
                return report
            report = ATTEMPT
        elif report is None or report.kind != "failure" or not self._contradicts(clause, last, start):
            return report
        self.claims.pop()
        while self.claims and self.claims[-1].kind == "success" and not self.claims[-1].agentive:
            self.claims.pop()
        return report

    def _is_about_the_same(self, clause: Clause) -> bool:
        """Whether the clause names no thing but the latest success's, so that "it" can only be that."""
        named = TASK_THINGS.intersection(clause.words) - {"screen", "confirmation", "change", "action", "command"}
        return named.issubset(self.claimed) or TASK_THINGS.isdisjoint(self.claimed)

    def _contradicts(self, clause: Clause, last: Claim, start: int) -> bool:
        if self.retracting or (
            self.regretted and clause.words[0] == "it" and last.start != start and "still" in clause.words
        ):
            return True
        if clause.link == "so":  # "it's gone, so I can't close it" gives a reason
            return last.start == start and not last.agentive and Cue.LACKING not in clause.cues
        outcome = (
            Cue.BALKED in clause.cues or Cue.FAILED in clause.cues or "did" in clause.words or clause.words[-1] == "not"
        )
        if "still" in clause.words or clause.words[0] == "nothing":
            return outcome and self._is_about_the_same(clause)
        return outcome and clause.link == "but" and clause.words[0] in ("it", "that")

    def _add(self, claim: Claim, clause: Clause) -> None:
        if self.claims[-1:] != [claim]:
            self.claims.append(claim)
        if claim.kind == "success":
            self.claimed = clause.words
        self.retracting = False
        self.regretted &= claim.kind != "failure"


def _doubts(clause: Clause, report: Report | None) -> bool:
    """Whether the clause says that an outcome is unknown."""
    if clause.complemented:
        return False
    if Cue.UNSURE in clause.cues:
        return report is not None or len(clause.words) - clause.cues[Cue.UNSURE][1] <= 2
    return report == ATTEMPT and (clause.doubted or Cue.UNVERIFIED in clause.cues)


def _leaves_subject_open(clause: Clause, elided: bool) -> bool:
    """Whether a verb with no subject could follow: it can after "no problem", and not after "the museum"."""
    words = clause.words[opening(clause.words) :]
    if not words or words[0] == "i":
        return elided or bool(words)
    if words[0] in DETERMINERS and words[0] != "no":
        return False
    return elided and len(words) <= 4 and AUXILIARIES.isdisjoint(words[:2] if words[0] != "there" else ())


def _read(text: str) -> tuple[Claim, ...]:
    reading = _Reading()
    spoken = sentences(text)
    for start, sentence in spoken:
        if len(spoken) == 1 or may_report(sentence, context=True):
            reading.hear(start, sentence)
    return tuple(reading.claims)


_remembered = lru_cache(maxsize=2048)(_read)


def read_claims(text: str) -> tuple[Claim, ...]:
    """What the utterance reports about the agent's own actions, in spoken order. Most utterances report nothing."""
    if not may_report(text):
        return ()
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _read(text)


def classify(text: str) -> Literal["success", "failure", "attempt", "none"]:
    """Success if any clause claims it, else the last failure or attempt. Progress is not a report."""
    kinds = [claim.kind for claim in read_claims(text) if claim.kind != "progress"]
    return "success" if "success" in kinds else kinds[-1] if kinds else "none"
