"""From an utterance to what it claims: each clause's report, as the words around it leave it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from iib.text.folding import vocabulary
from iib.text.sentences import sentences
from iib.tracks.claims.clauses import Clause, opening
from iib.tracks.claims.cues import Cue
from iib.tracks.claims.lexicon import AUXILIARIES, CHANGE_VERBS, DETERMINERS, OBSTACLES, TASK_THINGS
from iib.tracks.claims.moods import read_clauses
from iib.tracks.claims.phrases import ATTEMPT, FAILURE, Kind, Report
from iib.tracks.claims.reports import read_report
from iib.tracks.claims.triggers import may_report

_STATE = Report("success", agentive=False)
_SHARED = (AUXILIARIES - {"have"}) | {"not"}
_THINGS = TASK_THINGS - vocabulary("screen confirmation change action command one")
_BARRIERS = vocabulary("frozen locked disabled suspended")
# Replay reads the same lines again and again. Long texts are not kept, so that memory stays bounded.
_LONGEST_REMEMBERED = 400


class Claim(NamedTuple):
    kind: Kind
    start: int  # the index of its sentence's first character
    text: str  # that sentence
    agentive: bool  # "I've booked it", as against the state "it is booked"


class _Said(NamedTuple):
    report: Report
    clause: Clause
    start: int
    sentence: str


def _doubts(clause: Clause, report: Report | None) -> bool:
    """Whether the clause says that an outcome is unknown."""
    if clause.complemented:
        return False
    if Cue.UNSURE in clause.cues:
        return report is not None or len(clause.words) - clause.cues[Cue.UNSURE][1] <= 2
    return report == ATTEMPT and (clause.doubted or Cue.UNVERIFIED in clause.cues or clause.link == "or")


def _same_thing(clause: Clause, earlier: Clause) -> bool:
    """Whether the later clause names nothing that the earlier one does not, so that its "it" is the same."""
    return _THINGS.isdisjoint(earlier.words) or _THINGS.intersection(clause.words).issubset(earlier.words)


def _contradicts(failure: Clause, success: Clause) -> bool:
    """As in "I closed it but nothing happened", and not in "I closed it but I couldn't save it"."""
    words = failure.words
    if not (Cue.BALKED in failure.cues or Cue.FAILED in failure.cues or "did" in words or words[-1] == "not"):
        return False
    if "still" in words or words[0] == "nothing":
        return _same_thing(failure, success)
    return failure.link == "but" and words[0] in ("it", "that")


def _undoes(clause: Clause, success: Clause, retracting: bool) -> bool:
    """As in "done, hang on, no it isn't" and "I closed it, but it came back"."""
    if retracting and clause.words[-1] == "not":
        return True
    relapsed = Cue.RELAPSE in clause.cues or clause.words[-2:] == ["is", "back"]
    return relapsed and (retracting or clause.link == "but") and _same_thing(clause, success)


def _explains(said: _Said, failure: Clause) -> bool:
    """Whether a state is only the reason for a failure: "I can't pause it, the player is locked"."""
    words = said.clause.words
    news = said.clause.link == "but" or "now" in words or "been" in words
    if said.report != _STATE or news or "is" not in words or OBSTACLES.isdisjoint(words):
        return False
    return not _BARRIERS.isdisjoint(words) or (failure.link != "but" and _same_thing(failure, said.clause))


def _leaves_subject_open(clause: Clause, elided: bool) -> bool:
    """Whether a verb with no subject could follow: it can after "no problem", and not after "the museum"."""
    words = clause.words[opening(clause.words) :]
    if not words or words[0] == "i":
        return elided or bool(words)
    if words[0] in DETERMINERS and words[0] != "no":
        return False
    return elided and len(words) <= 4 and (words[0] == "there" or AUXILIARIES.isdisjoint(words[:2]))


class _Listener:
    """What has been reported so far, and what the last words lead one to expect."""

    def __init__(self) -> None:
        self.heard: list[_Said] = []
        self.regretted = self.retracting = self.reading_back = False

    def hear(self, start: int, sentence: str) -> None:
        elided, auxiliary = True, False
        clauses = read_clauses(sentence)
        for clause in clauses:
            self.regretted |= Cue.REGRET in clause.cues
            self.retracting |= Cue.RETRACTION in clause.cues or clause.words == ["no"]
            # After "and" or "or", a bare verb shares the auxiliaries of the one before: "it can't be moved or closed".
            shared = auxiliary and clause.link in ("and", "or") and clause.words[0] in CHANGE_VERBS
            report = read_report(clause, elided and not shared, self.regretted)
            if Cue.READ_BACK in clause.cues:
                self._read_back(clause)
            if self.reading_back and report == _STATE:
                report = None
            if self.heard and clause.mood != "unreal":
                report = self._revise(clause, report, start)
            if report is not None:
                self.heard.append(_Said(report, clause, start, sentence))
                # Without punctuation, "oh wait, no" trails the clause that it takes back.
                self.retracting = Cue.RETRACTION in clause.cues and clause.words[-1] in ("wait", "on", "no", "actually")
                self.regretted &= report != FAILURE
            auxiliary = (report is None or report.kind != "success") and not _SHARED.isdisjoint(clause.words)
            auxiliary |= report == FAILURE
            elided = report is not None or _leaves_subject_open(clause, elided)
        # A bare "Sorry." or "Oh wait." is about the next sentence.
        if sum(len(clause.words) for clause in clauses) > 6:
            self.regretted = self.retracting = False

    def _read_back(self, clause: Clause) -> None:
        """States are only being checked after "please confirm", and before "is that right"."""
        self.reading_back = True
        if self.heard and self.heard[-1].report == _STATE and clause.words[0] in AUXILIARIES:
            words = self.heard[-1].clause.words
            if words[:3] != ["i", "have", "you"] or "down" in words:  # "I have you booked" stands, whatever follows
                self.heard.pop()

    def _revise(self, clause: Clause, report: Report | None, start: int) -> Report | None:
        """What the clause adds to the last report, which it may take back."""
        last = self.heard[-1]
        same_sentence = last.start == start
        if last.report.kind != "success":
            if report is None or report == FAILURE:
                return report
            if last.report == FAILURE:
                conceded = same_sentence and report.agentive and clause.link in ("though", "although")
                recounted = report == ATTEMPT and Cue.TRIED in clause.cues and "again" not in clause.words
                return None if conceded or recounted else report
            unverified = same_sentence and Cue.UNVERIFIED in last.clause.cues
            return ATTEMPT if unverified and report.agentive else report
        if _doubts(clause, report) and (same_sentence or _same_thing(clause, last.clause)):
            self._take_back()
            return ATTEMPT
        if _undoes(clause, last.clause, self.retracting):
            self._take_back()
            return FAILURE
        if report == FAILURE:
            explained = (
                same_sentence and clause.link == "so" and last.report == _STATE and Cue.LACKING not in clause.cues
            )
            if self.retracting or explained or _contradicts(clause, last.clause):
                self._take_back()
        return report

    def _take_back(self) -> None:
        """Drop the last success, and any "done" that led up to it."""
        self.heard.pop()
        while self.heard and self.heard[-1].report == _STATE and _THINGS.isdisjoint(self.heard[-1].clause.words):
            self.heard.pop()

    def claims(self) -> tuple[Claim, ...]:
        heard = self.heard
        failures = [said.clause for said in heard if said.report == FAILURE]
        if failures:
            heard = [said for said in heard if not _explains(said, failures[-1])]
        claims = (Claim(said.report.kind, said.start, said.sentence, said.report.agentive) for said in heard)
        return tuple(dict.fromkeys(claims))


def _read(text: str) -> tuple[Claim, ...]:
    listener = _Listener()
    spoken = sentences(text)
    for start, sentence in spoken:
        if len(spoken) == 1 or may_report(sentence, context=True):
            listener.hear(start, sentence)
    return listener.claims() if listener.heard else ()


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
