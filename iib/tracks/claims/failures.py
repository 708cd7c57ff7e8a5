"""Clauses that say something did not happen, cannot be done or is not there."""

from iib.text.folding import vocabulary
from iib.tracks.claims.clauses import Clause
from iib.tracks.claims.cues import Cue
from iib.tracks.claims.lexicon import BASE_FORMS, CHANGE_VERBS, SCREEN_THINGS, UNDER_WAY
from iib.tracks.claims.phrases import phrase_at

_NEGATIVE = vocabulary("not no never nothing none neither non only multiple")
_MISHEARD = vocabulary("catch hear mean")
_SOUGHT = vocabulary("screen called named matching available")


def _is_ours(clause: Clause, cue: Cue) -> bool:
    return phrase_at(clause.words, *clause.cues[cue]).subject not in ("other", "visitor")


def _is_unable(clause: Clause) -> bool:
    """As in "I can't" and "the fare can't be changed", and not "it can't be easy" or "a sent note can't be changed"."""
    phrase = phrase_at(clause.words, *clause.cues[Cue.UNABLE])
    if phrase.tail[:1] != ["be"]:
        return phrase.subject not in ("other", "visitor")
    return not phrase.is_general and any(word.endswith(("ed", "nd")) or word in CHANGE_VERBS for word in phrase.tail)


def _did_not(clause: Clause) -> bool:
    """As in "it didn't close" and "playback wouldn't start". "I won't delete it" is a promise."""
    words = clause.words
    at = words.index("not")
    subject, _, group, _, tail = phrase_at(words, at, at + 1)
    if subject in ("other", "visitor"):
        return False
    if not tail:  # "but it didn't", "no, there isn't"
        return bool(group) and (clause.link == "but" or "did" in group or (subject != "agent" and "would" in group))
    if tail[0] in ("want", "seem") and tail[1:2] == ["to"] and subject != "agent":
        return not BASE_FORMS.isdisjoint(tail[2:3]) or tail[2:3] == ["be"]
    if tail[0] in UNDER_WAY:
        return subject in ("pronoun", "screen") and "anymore" not in tail
    refuses = ("would" in group or "will" in group) and subject != "agent"
    refuses |= "does" in group and subject == "screen" and len(tail) == 1
    return tail[0] in BASE_FORMS and ("did" in group or refuses) and Cue.HARMLESS not in clause.cues


def _is_lacking(clause: Clause, regretted: bool) -> bool:
    words = clause.words
    if Cue.LACKING in clause.cues:
        start, end = clause.cues[Cue.LACKING]
        if words[end - 1] == "only":
            return start == 2 and words[0] in ("that", "this", "it")
        return words[end - 1] != "any" or regretted or words[0] == "i" or "available" in words
    if "no" not in words or Cue.HARMLESS in clause.cues:
        return False
    missing = words[words.index("no") + 1 :]
    if "available" in missing:
        return True
    return words[0] == "there" and (
        not _SOUGHT.isdisjoint(missing) or (missing[:1] != [] and missing[0] in SCREEN_THINGS)
    )


def is_failure(clause: Clause, regretted: bool) -> bool:
    """`regretted`: an apology has led up to the clause, so that any denial in it is a failure."""
    cues, words = clause.cues, clause.words
    if Cue.FAILED in cues:
        return not {"not", "no", "without"} & set(words[: cues[Cue.FAILED][0]][-3:]) or words[0] == "no"
    if Cue.BALKED in cues and (regretted or _is_ours(clause, Cue.BALKED)):
        return "in" not in words[-2:-1] or not words[-1].isdigit()
    if Cue.UNABLE in cues and (regretted or _is_unable(clause)):
        return True
    if (clause.link == "but" and words == ["no"]) or (words[0] == "neither" and "would" in words[:5]):
        return True
    if _NEGATIVE.isdisjoint(words) and Cue.LACKING not in cues:
        return False
    if ("not" in words and _did_not(clause)) or _is_lacking(clause, regretted):
        return True
    return regretted and Cue.HARMLESS not in cues and words != ["no"] and _MISHEARD.isdisjoint(words)
