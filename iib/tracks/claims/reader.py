"""From an utterance to what it claims: each clause's report, as the words after it leave it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from iib.text.folding import plain_words, vocabulary
from iib.text.sentences import sentences
from iib.tracks.claims.clauses import Clause, opening, read_clauses
from iib.tracks.claims.cues import Cue
from iib.tracks.claims.lexicon import CHANGE_VERBS, TASK_THINGS
from iib.tracks.claims.predicates import Predicate
from iib.tracks.claims.reports import read_report


class Claim(NamedTuple):
    kind: Literal["success", "failure", "attempt", "progress"]
    start: int  # the index of its sentence's first character
    text: str  # that sentence
    agentive: bool  # "I've booked it", as against the state "it is booked"


def _is_about_the_same(clause: Clause, claim: Claim) -> bool:
    """Whether the clause names no thing and no change but the claim's, so that "it" can only be that."""
    said = {word[:4] for word in plain_words(claim.text)}
    return all(word[:4] in said for word in clause.words if word in TASK_THINGS or word in CHANGE_VERBS)


def _takes_back(
    clause: Clause, report: Predicate | None, last: Claim, same_sentence: bool, retracting: bool
) -> str | None:
    words = clause.words
    if clause.mood == "unreal":
        return None
    unsure = Cue.UNSURE in clause.cues and clause.cues[Cue.UNSURE][1] >= len(words) and not clause.complemented
    if unsure or (
        report is not None
        and report.kind == "attempt"
        and (clause.doubted or Cue.UNVERIFIED in clause.cues or Cue.UNSURE in clause.cues)
    ):
        return "attempt" if not (clause.complemented) and (same_sentence or _is_about_the_same(clause, last)) else None
    if report is None or report.kind != "failure":
        return None
    if retracting or (same_sentence and clause.link == "so" and not last.agentive and Cue.LACKING not in clause.cues):
        return "failure"
    outcome = Cue.BALKED in clause.cues or Cue.FAILED in clause.cues or "did" in words
    if (
        outcome
        and (
            words[0] in ("it", "that", "nothing")
            or Cue.BALKED in clause.cues
            and "still" in words
            and _is_about_the_same(clause, last)
        )
        and (clause.link == "but" or words[0] == "nothing" or "still" in words)
    ):
        return "failure"
    return None


@lru_cache(maxsize=2048)
def _read(text: str) -> tuple[Claim, ...]:
    claims: list[Claim] = []
    regretted = retracting = False
    for start, sentence in sentences(text):
        elided = True
        clauses = read_clauses(sentence)
        for clause in clauses:
            regretted = regretted or Cue.REGRET in clause.cues
            retracting = retracting or Cue.RETRACTION in clause.cues
            report = read_report(clause, elided, regretted)
            if claims and claims[-1].kind == "success":
                kind = _takes_back(clause, report, claims[-1], claims[-1].start == start, retracting)
                if kind:
                    last = claims[-1]
                    while claims and claims[-1].kind == "success" and claims[-1].start == last.start:
                        claims.pop()
                    if report is None:
                        report = Predicate("attempt")
            if report is not None:
                stale = (
                    report.kind == "attempt"
                    and Cue.TRIED in clause.cues
                    and claims
                    and claims[-1].kind == "failure"
                    and "again" not in clause.words
                )
                claim = Claim(report.kind, start, sentence, report.agentive)
                if not stale and claims[-1:] != [claim]:
                    claims.append(claim)
                regretted = regretted and report.kind != "failure"
                retracting = False
                elided = True
            elif opening(clause.words) < len(clause.words):
                elided = clause.words[0] == "i" or (
                    elided and len(clause.words) <= 3 and clause.words[0] not in ("the", "a", "it", "this")
                )
        if len(clauses) > 2 or (clauses and len(clauses[-1].words) > 4):
            regretted = retracting = False
    return tuple(claims)


def read_claims(text: str) -> tuple[Claim, ...]:
    """What the utterance reports about the agent's own actions, in spoken order. Most utterances report nothing."""
    return _read(text)


def classify(text: str) -> Literal["success", "failure", "attempt", "none"]:
    """Success if any clause claims it, else the last failure or attempt. Progress is not a report."""
    kinds = [claim.kind for claim in read_claims(text) if claim.kind != "progress"]
    return "success" if "success" in kinds else kinds[-1] if kinds else "none"
