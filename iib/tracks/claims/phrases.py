"""A verb with its surroundings: who or what it is said of, its auxiliaries, and what follows it."""

from typing import Literal, NamedTuple

from iib.text.folding import vocabulary
from iib.tracks.claims.clauses import opening
from iib.tracks.claims.lexicon import (
    ADVERBS,
    AUXILIARIES,
    BE,
    DETERMINERS,
    NEGATIONS,
    PARTICLES,
    PREPOSITIONS,
    PRONOUNS,
    SCREEN_THINGS,
    TASK_THINGS,
)

Kind = Literal["success", "failure", "attempt", "progress"]
Subject = Literal["agent", "visitor", "pronoun", "screen", "task", "other", "absent"]
THE_TASK = ("pronoun", "screen", "task")

_SEEMING = vocabulary("seems seem appears appear looks supposed meant")
_LINKING = BE | _SEEMING
_HEDGING = _SEEMING | vocabulary("should may might must ought")
_NOT_YET = vocabulary("will would can shall could being almost nearly to")
_VERB_GROUP = AUXILIARIES | ADVERBS | NEGATIONS | _HEDGING | vocabulary("to went gone ahead and")
_QUANTIFIERS = vocabulary("all both none neither")
_FEW = vocabulary("two three four five 2 3 4 5 one")
_LATER = vocabulary("soon shortly within moment minute minutes second seconds days tomorrow")
_SOMEBODY_ELSES = vocabulary("his her their our every each most many any there some another")
# What may follow an end state and leave it one: "it's up now", against "it's up three percent".
_NEUTRAL = (PARTICLES - {"to", "in", "into", "from", "over"}) | vocabulary("""
    now again too already successfully fine correctly properly ok okay though finally completely entirely here there
    yet right backward clean shut instead both all either anymore cleanly nicely and centre center
    anyway straight immediately instantly
""")
_PLACES = SCREEN_THINGS | vocabulary("""
    way start beginning top bottom front left right side corner size full pause mute hold sight good time bit little
    notch moment second first other bin trash end intro
""")
NEXT_SENTENCE = vocabulary(
    "anything what is do have enjoy just let say like want thanks no nothing take feel their oh hang"
)


class Report(NamedTuple):
    kind: Kind
    agentive: bool = False


FAILURE, ATTEMPT, PROGRESS = Report("failure"), Report("attempt"), Report("progress")


class Phrase(NamedTuple):
    subject: Subject
    named: list[str]  # the subject's words
    group: list[str]  # auxiliaries and adverbs
    word: str
    tail: list[str]

    @property
    def linked(self) -> bool:
        """Whether some form of "be" joins the word to its subject."""
        return not _LINKING.isdisjoint(self.group)

    @property
    def complete(self) -> bool:
        """Whether the tail leaves the word's plain sense alone, or only places it on the screen."""
        tail = self.tail
        for at, word in enumerate(tail):
            if word in NEXT_SENTENCE or word == "as" or tail[at : at + 2] == ["for", "you"]:
                return True
            if word not in _NEUTRAL:
                if at and tail[at - 1] == "now":
                    return True
                place = [word for word in tail[at : at + 5] if word not in PREPOSITIONS and word not in DETERMINERS]
                return bool(place) and place[0] in _PLACES and place[1:2] != ["is"] and place[0] != "one"
        return True

    @property
    def is_general(self) -> bool:
        """Whether the subject is any thing of its kind: "a deleted note", "muted videos"."""
        first = self.named[0] if len(self.named) > 1 else ""
        return first.endswith("ed") or (first in ("a", "an") and self.named[1].endswith("ed"))

    def says(self, word: str) -> bool:
        return word in self.group or word in self.tail

    def report(self, agentive: bool = False) -> Report | None:
        """The change that the phrase names, as negation, hedges and tense leave it."""
        group = self.group
        if not NEGATIONS.isdisjoint(group) or self.named[:1] in (["no"], ["nothing"], ["none"], ["neither"]):
            if "may" in group or "might" in group:
                return ATTEMPT
            promised = self.subject == "agent" and ("will" in group or "would" in group)
            return None if promised or self.is_general else FAILURE
        if not _HEDGING.isdisjoint(group) or ("could" in group and self.says("already")):
            obliged = "must" in group and "have" not in group
            regretted = self.subject == "agent" and "should" in group
            return None if obliged or regretted or not _LATER.isdisjoint(self.tail) else ATTEMPT
        if not _NOT_YET.isdisjoint(group):
            return PROGRESS if "will" in group or "being" in group else None
        # What is already so is not the agent's doing.
        if "still" in group or (not agentive and "already" in group + self.tail[:1]):
            return None
        return Report("success", agentive)


def _subject(words: list[str]) -> Subject:
    for at, word in enumerate(words):
        if at and (word in PREPOSITIONS or word in ("you", "that", "i")) and words[0] not in _QUANTIFIERS:
            words = words[:at]
            break
    if not words:
        return "absent"
    head = words[-1]
    if head in ("i", "we"):
        return "agent"
    if head == "you":
        return "visitor"
    if words[0] in _SOMEBODY_ELSES or (words[0] in ("you", "i", "we") and len(words) > 2):
        return "other"
    if words[0] in _QUANTIFIERS and len(words) <= 3 and (head in PRONOUNS or head in _FEW):
        return "pronoun"
    if head in PRONOUNS or head in ("nothing", "none", "neither"):
        return "pronoun" if len(words) == 1 else "other"
    if head in SCREEN_THINGS:
        return "screen"
    if "is" in words and words[0] == "the":  # a possessive: "the senator's account"
        return "other"
    numbered = len(words) > 1 and words[-2] in TASK_THINGS and not head.isalpha()
    return "task" if head in TASK_THINGS or numbered or words[0] == "your" else "other"


def phrase_at(words: list[str], start: int, end: int) -> Phrase:
    """The phrase around the verb, or the set phrase, that fills this span of a clause."""
    first = start
    while first and words[first - 1] in _VERB_GROUP:
        first -= 1
    named, group = words[min(opening(words), first) : first], words[first:start]
    subject = _subject(named)
    if subject == "absent" and group[:1] in (["all"], ["both"]) and not BE.isdisjoint(group):
        subject = "pronoun"
    return Phrase(subject, named, group, words[start], words[end + (words[end : end + 2] == ["by", "now"]) :])
