"""What one clause reports, from its set phrases, its verb and its mood."""

from iib.text.folding import vocabulary
from iib.tracks.claims.changes import read_change
from iib.tracks.claims.clauses import Clause, opening
from iib.tracks.claims.cues import Cue, find_cues
from iib.tracks.claims.failures import is_failure
from iib.tracks.claims.lexicon import AT_HAND, LOOKING, NEGATIONS, TASK_THINGS, UNDER_WAY
from iib.tracks.claims.phrases import ATTEMPT, FAILURE, PROGRESS, THE_TASK, Report, phrase_at

_ENDS_IN_OUTCOME = vocabulary("took landed stuck happened did registered has work anything")
_STEPS = vocabulary("seconds minute minutes")
_VEHICLES = vocabulary("ride cab taxi car driver refund")


def _tried(clause: Clause) -> Report | None:
    phrase = phrase_at(clause.words, *clause.cues[Cue.TRIED])
    passive = phrase.subject == "task" and phrase.word in ("attempted", "requested") and not phrase.tail
    if phrase.subject in ("agent", "absent") or phrase.word in TASK_THINGS or passive:
        return ATTEMPT if NEGATIONS.isdisjoint(phrase.group) else FAILURE
    return None


def _managed(clause: Clause) -> Report | None:
    phrase = phrase_at(clause.words, *clause.cues[Cue.ABLE])
    changed = phrase.subject in ("agent", "absent") and LOOKING.isdisjoint(phrase.tail[:2])
    return phrase.report(agentive=True) if changed else None


def _worked(clause: Clause) -> Report | None:
    phrase = phrase_at(clause.words, *clause.cues[Cue.WORKED])
    if phrase.word in ("on", "en") and ("way" in clause.words or "route" in clause.words):
        fits = not _VEHICLES.isdisjoint(phrase.named)
    elif phrase.subject == "agent":
        fits = (phrase.word == "did" and not phrase.tail) or clause.words[clause.cues[Cue.WORKED][1] - 1] in _STEPS
    elif phrase.word in ("out", "outta") and "got" in phrase.named[:3]:  # "I got it out of the way"
        fits = not AT_HAND.isdisjoint(phrase.named)
    elif phrase.word in ("out", "in", "on", "full"):
        fits = phrase.subject in ("pronoun", "screen", "absent") and phrase.complete
    elif "through" in clause.words:
        fits = phrase.subject in THE_TASK and (phrase.complete or phrase.tail[0] in ("on", "for", "this"))
    else:
        fits = phrase.subject not in ("other", "visitor") and (phrase.complete or phrase.tail[0] == "this")
    return phrase.report(agentive=phrase.subject == "agent") if fits else None


def _done(clause: Clause) -> Report | None:
    phrase = phrase_at(clause.words, *clause.cues[Cue.DONE])
    if phrase.subject == "absent":
        fits = phrase.complete or phrase.word in ("back", "all")
    elif phrase.word in ("success", "no"):
        fits = False
    elif phrase.word in ("clean", "blank", "fresh", "clear", "empty"):
        fits = phrase.named[:1] == ["you"] and ("have" in phrase.named or "looking" in phrase.named)
    else:
        fits = phrase.subject != "other" and phrase.named != ["i"] and phrase.linked
    if not fits or phrase.tail[:1] in (["to"], ["with"], ["online"]):
        return None
    return ATTEMPT if "should" in phrase.named else phrase.report()


_SET_PHRASES = {Cue.TRIED: _tried, Cue.ABLE: _managed, Cue.WORKED: _worked, Cue.DONE: _done}


def _is_under_way(clause: Clause) -> bool:
    words = clause.words[opening(clause.words) :]
    verb = words[2:3] if words[:2] == ["i", "am"] else words[:1]
    return not UNDER_WAY.isdisjoint(verb) and "is" not in words[2:]


def _after(clause: Clause, cue: Cue) -> Clause:
    """The rest of a clause that a hedge or a doubt opens: "not sure | the pause worked"."""
    words = clause.words[clause.cues[cue][1] :]
    if words[:1] == ["that"] and len(words) > 2:
        words = words[1:]
    if words[1:3] == ["to", "be"]:  # "I'd expect it to be paused"
        words = [words[0], "is", *words[3:]]
    return Clause(words, "", find_cues(words), "hedged", doubted=cue is Cue.UNSURE)


def read_report(clause: Clause, elided: bool, regretted: bool) -> Report | None:
    """`elided`: a verb with no subject would be the agent's. `regretted`: an apology has led up to the clause."""
    cues, words = clause.cues, clause.words
    if clause.mood == "unreal" or not words:
        return None
    if Cue.UNVERIFIED in cues:
        return ATTEMPT
    if Cue.UNSURE in cues:
        return ATTEMPT if read_report(_after(clause, Cue.UNSURE), elided=False, regretted=False) else None
    if Cue.DENIED in cues:
        return FAILURE if read_report(_after(clause, Cue.DENIED), elided=False, regretted=False) else None
    if clause.doubted and (Cue.BALKED in cues or words[-1] in _ENDS_IN_OUTCOME):
        return ATTEMPT
    if Cue.HEDGE in cues and cues[Cue.HEDGE][0] <= opening(words) + (words[0] == "it" and "like" in words):
        return read_report(_after(clause, Cue.HEDGE), elided, regretted)
    names_an_outcome = Cue.WORKED in cues or Cue.DONE in cues
    if not names_an_outcome and is_failure(clause, regretted):
        return FAILURE
    if Cue.WAITING in cues:
        return PROGRESS
    report = None
    for cue, rule in _SET_PHRASES.items():
        if cue in cues and (elided or cues[cue][0]) and (report := rule(clause)):
            break
    report = report or read_change(words, elided)
    if report is None:
        if names_an_outcome:
            return FAILURE if is_failure(clause, regretted) else None
        return PROGRESS if _is_under_way(clause) else None
    if report.kind != "success":
        return report
    if Cue.REPORTED in cues and not report.agentive and cues[Cue.REPORTED][0] < 4:
        return None
    if clause.mood in ("hedged", "denied"):
        return ATTEMPT if clause.mood == "hedged" else FAILURE
    if report.agentive:
        return report
    if regretted and "now" not in words:
        return FAILURE
    return None if clause.mood == "given" else report
