"""What a clause's verb says about a change: that it was made, by whom, or that it was not."""

from typing import Literal, NamedTuple

from iib.text.folding import vocabulary
from iib.tracks.claims.clauses import opening
from iib.tracks.claims.lexicon import (
    ADVERBS,
    AUXILIARIES,
    BE,
    CHANGE_VERBS,
    CONDITIONS,
    DETERMINERS,
    HABITUAL,
    HAVE,
    IDIOMS,
    INTERJECTIONS,
    MODALS,
    NEED_PARTICLE,
    NEGATIONS,
    OTHER_TIMES,
    OUTCOMES,
    PARTICLES,
    PAST_ONLY,
    PREPOSITIONS,
    PRONOUNS,
    SCREEN_THINGS,
    TASK_THINGS,
    TASK_VERBS,
    VAGUE_VERBS,
)

Subject = Literal["agent", "visitor", "pronoun", "screen", "task", "other", "absent"]
PREDICATES = CHANGE_VERBS | CONDITIONS | OUTCOMES

_SEEMING = vocabulary("seems seem appears appear looks ought")
_VERB_GROUP = AUXILIARIES | ADVERBS | NEGATIONS | _SEEMING | vocabulary("to went gone ahead and bee")
_HEDGING = _SEEMING | vocabulary("should may might must")
_FUTURE = vocabulary("will would can shall could being almost nearly to")
# What may follow an end state and leave it one: "it's up now", against "it's up three percent".
_HARMLESS_TAIL = PARTICLES - {"to", "in", "into", "from", "over"} | vocabulary("""
    now again too already successfully fine correctly properly ok okay though finally completely entirely here there
""")
_PLACES = SCREEN_THINGS | vocabulary("you way start beginning top front left right side size full pause mute hold")
_NEXT_SENTENCE = vocabulary("anything what is do have enjoy just let say like as want thanks no nothing")
_IMPERSONAL = vocabulary("done finished completed confirmed sorted")


class Predicate(NamedTuple):
    kind: Literal["success", "failure", "attempt", "progress"]
    agentive: bool = False


def subject_of(words: list[str]) -> Subject:
    """What kind of thing the words before a verb name."""
    words = words[opening(words) :]
    for at, word in enumerate(words):
        if at and (word in PREPOSITIONS or word in ("you", "that", "i")):
            words = words[:at]
            break
    if not words:
        return "absent"
    head = words[-1]
    if head in ("i", "we"):
        return "agent"
    if head == "you":
        return "visitor"
    if head in PRONOUNS:
        return "pronoun"
    if words[0] in ("his", "her", "their", "our", "every", "each", "most", "many", "any", "there"):
        return "other"
    if head in SCREEN_THINGS:
        return "screen"
    named = len(words) > 1 and words[-2] in TASK_THINGS and not head.isalpha()
    return "task" if head in TASK_THINGS or named or words[0] == "your" else "other"


def subject_before(words: list[str], verb: int) -> tuple[Subject, list[str]]:
    """The subject of the verb at this index, and the auxiliaries and adverbs between the two."""
    start = verb
    while start and words[start - 1] in _VERB_GROUP:
        start -= 1
    group = words[start:verb]
    subject = subject_of(words[:start])
    if subject == "absent" and group[:1] in (["all"], ["both"]) and not BE.isdisjoint(group):
        return "pronoun", group
    return subject, group


def is_complete(tail: list[str]) -> bool:
    """Whether the words after a verb leave its plain sense alone, or only place it on the screen."""
    for at, word in enumerate(tail):
        if word in _NEXT_SENTENCE:
            return True
        if word not in _HARMLESS_TAIL:
            if word in DETERMINERS and at and tail[at - 1] == "now":
                return True
            place = [word for word in tail[at : at + 5] if word not in PREPOSITIONS and word not in DETERMINERS]
            return bool(place) and place[0] in _PLACES and (place[0] != "one" or len(place) == 1)
    return True


def _is_idiom(verb: str, tail: list[str]) -> bool:
    if verb in NEED_PARTICLE and PARTICLES.isdisjoint(tail[:5]):
        return True
    if verb not in IDIOMS:
        return False
    after = [word for word in tail[:3] if word not in ("a", "an", "the", "your", "my", "quick", "some")]
    return bool(after) and after[0] in IDIOMS[verb] and not (after[0] == "that" and len(tail) < 4)


def _is_elsewhen(verb: str, group: list[str], tail: list[str]) -> bool:
    """Whether it happened at another time, happens as a rule, or was somebody else's doing."""
    if not HABITUAL.isdisjoint(group) or (
        "now" not in group and not OTHER_TIMES.isdisjoint(tail[:4]) and tail[0] not in ("for", "to")
    ):
        return True
    past = "was" in group or "were" in group or not group
    for word, after in zip(tail[:6], [*tail[1:7], ""], strict=False):
        if word == "in" and len(after) == 4 and after[:2] in ("15", "16", "17", "18", "19", "20") and past:
            return True
        if (
            word == "by"
            and after.isalpha()
            and after not in ("me", "email", "text")
            and verb not in ("sorted", "filtered")
        ):
            return bool(group) and not any(map(str.isdigit, tail)) and after not in ("ten", "five", "one", "two")
        if word == "last" and after in ("year", "month", "week", "night", "spring", "summer", "winter", "autumn"):
            return past
    return past and bool(group) and tail[:1] in (["on"], ["within"], ["earlier"], ["during"]) and not is_complete(tail)


def _reports_state(subject: Subject, named: list[str], word: str, tail: list[str]) -> bool:
    """For "open", "gone", "on" and the like, which are mostly said of other things."""
    if subject not in ("screen", "pronoun") or not is_complete(tail):
        return subject == "task" and word == "gone" and not tail
    if subject == "pronoun":
        vague = word in ("clear", "clean", "out", "down", "on", "up", "off") or named[-1:] == ["they"]
        return not vague or bool(tail)
    # "Bedroom window is open" names a thing to answer a question about it.
    return len(named) < 2 or named[0] in DETERMINERS or named[0] in ("both", "all") or "now" in tail


def _reports_passive(subject: Subject, verb: str, group: list[str], tail: list[str]) -> bool:
    if "successfully" in group or "successfully" in tail or tail[:2] == ["for", "you"]:
        return True
    perfect = "been" in group
    if subject == "visitor":
        return verb in TASK_VERBS or verb in ("set", "signed", "registered", "enrolled", "logged", "added", "upgraded")
    if subject in ("other", "agent"):
        if verb in TASK_VERBS and verb not in ("cancelled", "canceled", "confirmed", "scheduled", "reserved"):
            return subject == "other" and (perfect or is_complete(tail))
        return perfect and subject == "other" and "your" in tail[:3]
    if verb in VAGUE_VERBS:
        return is_complete(tail) or (subject != "pronoun" and (perfect or "now" in group))
    return (
        perfect
        or verb in TASK_VERBS
        or subject != "pronoun"
        or is_complete(tail)
        or tail[0] in ("to", "for", "from", "up")
    )


def _reports_headline(subject: Subject, named: list[str], verb: str, tail: list[str]) -> bool:
    """With no auxiliary: "timer paused", "it closed", "five minutes added to the timer"."""
    if "successfully" in tail[:2]:
        return True
    if len(named) > 4 or named[-1] in DETERMINERS - PRONOUNS or not AUXILIARIES.isdisjoint(named + tail[:2]):
        return False
    if subject in ("screen", "task") and named[-1] in TASK_THINGS and named[0] not in ("a", "an"):
        if not PREPOSITIONS.isdisjoint(named) or verb in VAGUE_VERBS - {"turned", "made"}:
            return False
        return (
            is_complete(tail) or tail[0] == "playing" or (named[0] != "the" and tail[0] in ("to", "for", "from", "at"))
        )
    if subject == "pronoun":
        return len(named) == 1 and verb not in VAGUE_VERBS and (is_complete(tail) or tail[0] == "playing")
    return verb in ("added", "removed") and tail[:1] in (["to"], ["from"]) and not TASK_THINGS.isdisjoint(tail[1:4])


def _reports_fragment(verb: str, tail: list[str]) -> bool:
    """With no subject: "Deleted", "Turned off the lights", and not "Closed on Sundays" or "Set in Paris"."""
    if not tail or tail[0] in _NEXT_SENTENCE:
        return verb not in VAGUE_VERBS
    if tail[0] in ("in", "by", "at", "with", "since", "as", "on", "for") and verb not in TASK_VERBS:
        return is_complete(tail) or verb in ("turned", "switched", "zoomed", "set")
    if tail[0] in PRONOUNS or tail[0] in DETERMINERS or tail[0] in PARTICLES or tail[0] in PREPOSITIONS:
        return True
    # "Updated figures show..." begins with an adjective.
    return AUXILIARIES.isdisjoint(tail[:4]) and (
        is_complete(tail) or tail[0][0].isdigit() or verb in TASK_VERBS or verb in ("added", "removed")
    )


def _has_it_done(named: list[str], verb: str) -> bool:
    """As in "I've got you booked" and "I have your reservation made"."""
    named = named[opening(named) :]
    if named[:1] in (["i"], ["we"]):
        named = named[1:]
    thing = [word for word in named if word not in ("have", "got") and word not in ADVERBS]
    if not thing or len(thing) == len(named) or named[0] not in ("have", "got") or len(thing) > 3:
        return False
    if verb in ("marked", "saved", "stored", "entered", "logged", "registered", "loaded", "put") and thing[0] == "your":
        return False
    return thing in (["you"], ["it"], ["that"], ["them"]) or (
        thing[0] in ("your", "the", "that") and thing[-1] in TASK_THINGS
    )


def _read(words: list[str], at: int, elided: bool) -> Predicate | None:
    word, tail = words[at], words[at + 1 :]
    subject, group = subject_before(words, at)
    if word == "success" and words[at - 1 : at] == ["a"]:
        subject, group = subject_before(words, at - 1)
    named = [name for name in words[: at - len(group)] if name not in INTERJECTIONS]
    linked = not BE.isdisjoint(group) or "bee" in group or not _SEEMING.isdisjoint(group)
    if word == "gone" and not HAVE.isdisjoint(group):
        linked = True
    is_verb = word in CHANGE_VERBS
    if is_verb and (_is_idiom(word, tail) or _is_elsewhen(word, group, tail)):
        return None
    agentive = False
    if word in OUTCOMES:
        found = (linked and subject in ("screen", "task", "pronoun")) or (
            subject in ("task", "absent") and not tail and word != "success"
        )
    elif word in CONDITIONS and not (
        is_verb and (not linked or "been" in group or "now" in group and subject == "task" or "successfully" in group)
    ):
        run_on = (
            subject == "screen"
            and not group
            and named[-1].endswith("s")
            and word in ("gone", "playing", "back", "open", "empty")
        )
        alone = subject == "absent" and elided and word in ("gone",) and not tail
        found = alone or (
            (linked or run_on) and HABITUAL.isdisjoint(group) and _reports_state(subject, named, word, tail)
        )
    elif subject == "agent" and (not linked or group[-1] == "got"):
        found = agentive = "had" not in group and "do" not in group
        if tail[:1] in (["no"], ["nothing"], ["none"], ["neither"]):
            return Predicate("failure")
    elif linked and subject != "absent":
        found = word not in PAST_ONLY and _reports_passive(subject, word, group, tail)
    elif subject == "absent":
        found = elided and (_reports_fragment(word, tail) or "successfully" in group)
        agentive = not linked and word not in _IMPERSONAL
    elif _has_it_done(named, word):
        found, agentive = True, "got" in named
    elif subject == "visitor":
        found = "successfully" in group or "successfully" in tail
    else:
        found = "successfully" in group or _reports_headline(subject, named, word, tail)
    if not found:
        return None
    return _qualified(named, group, tail, agentive)


def _qualified(named: list[str], group: list[str], tail: list[str], agentive: bool) -> Predicate | None:
    """The change, as its auxiliaries leave it."""
    if not NEGATIONS.isdisjoint(group) or named[:1] in (["no"], ["nothing"], ["none"], ["neither"]):
        if not _HEDGING.isdisjoint(group) and _SEEMING.isdisjoint(group):
            return Predicate("attempt")
        return None if "will" in group else Predicate("failure")
    if not _HEDGING.isdisjoint(group):
        later = not {"soon", "shortly", "within", "moment", "minute", "minutes", "days"}.isdisjoint(tail)
        return None if later or "must" in group and "have" not in group else Predicate("attempt")
    if not _FUTURE.isdisjoint(group) or not MODALS.isdisjoint(named):
        return Predicate("progress") if "will" in group or "being" in group else None
    if "still" in group or ("already" in group + tail[:1] and not agentive):
        return None
    return Predicate("success", agentive)


def read_predicate(words: list[str], elided: bool) -> Predicate | None:
    """What the clause says of a change. `elided`: a verb with no subject would be about the agent or its task."""
    for at, word in enumerate(words):
        if word in PREDICATES and (predicate := _read(words, at, elided)):
            return predicate
    return None
