"""Whether a verb of change, or a word for an end state, is said of the task or of the world at large."""

from iib.text.folding import vocabulary
from iib.tracks.claims.lexicon import (
    ADVERBS,
    AT_HAND,
    AUXILIARIES,
    BASE_FORMS,
    CHANGE_VERBS,
    CONDITIONS,
    DAYS,
    DETERMINERS,
    HABITUAL,
    HAVE,
    OUTCOMES,
    PARTICLES,
    PAST_ONLY,
    PREDICATES,
    PREPOSITIONS,
    PRONOUNS,
    SCREEN_THINGS,
    TASK_THINGS,
    TASK_VERBS,
    VAGUE_VERBS,
)
from iib.tracks.claims.narration import is_narration
from iib.tracks.claims.phrases import FAILURE, NEXT_SENTENCE, THE_TASK, Phrase, Report, phrase_at

_IMPERSONAL = vocabulary("done finished completed confirmed sorted")
_OF_A_PERSON = TASK_VERBS | vocabulary(
    "set signed registered enrolled logged added removed moved upgraded subscribed checked"
)
_OF_EVENTS_TOO = vocabulary("cancelled canceled confirmed scheduled reserved credited")
_ERRANDS = vocabulary("""
    sent resent emailed texted updated added removed processed issued saved reset arranged reserved scheduled placed
    activated deactivated enabled disabled cleared dismissed turned switched
""")
_VAGUE_STATES = vocabulary("clear clean out down on live active yours front")
_LEVELS = vocabulary("volume sound brightness temperature speed zoom")
_STRANGERS = vocabulary("he she his her our their")
_NOUN_LIKE = vocabulary("paid charged setup reset rid")
_DIARIES = DAYS | vocabulary("morning afternoon evening day week month weekend today tomorrow doctor nurse dentist")
_TO_YOU = vocabulary("care you your")
_LOOKED = vocabulary("retrieved verified located accessed identified reviewed searched authenticated received")
_OBJECT_STARTS = PRONOUNS | DETERMINERS | PARTICLES | PREPOSITIONS | {"you"}
_TRANSITIVE = vocabulary("added removed skipped sent activated started")
_STRESSED = BASE_FORMS - vocabulary("find get go make take check")  # "I did close it"


def _is_end_state(phrase: Phrase, elided: bool) -> bool:
    """For "open", "gone", "on" and the like, which are mostly said of other things."""
    subject, named, group, word, tail = phrase
    if not HABITUAL.isdisjoint(group) or tail[-2:] == ["the", "moment"]:
        return False
    fresh = phrase.says("now") or phrase.says("again")
    if not phrase.linked and not (word == "gone" and not HAVE.isdisjoint(group)):
        # "Gone." and, with its apostrophe lost, "videos playing again".
        if subject == "absent":
            return elided and word in ("gone", "fullscreen") and phrase.complete
        terse = subject == "screen" and len(named) <= 3 and named[-1].endswith("s") and PREPOSITIONS.isdisjoint(named)
        return terse and phrase.complete and (not tail or fresh or word in ("gone", "back"))
    if named and named[-1] in _LEVELS and word in ("up", "down"):
        return "percent" not in tail or "to" in tail
    if subject == "agent":
        arrived = word == "on" and not SCREEN_THINGS.isdisjoint(tail[:4])
        moved = arrived or word in ("rolling", "playing", "running", "back")
        return named == ["we"] and moved and (fresh or (word == "rolling" and not tail))
    if subject == "task":
        return (word in ("gone", "yours") and not tail) or (
            fresh and word in ("active", "inactive", "live", "on", "off", "unlocked", "locked")
        )
    if subject == "other" or subject == "visitor" or not phrase.complete:
        return False
    if word in ("big", "small", "large", "quiet") and not fresh:
        return False
    if word in ("up", "showing", "visible") or (word == "on" and "screen" in tail):
        return "again" in tail or "not" in group
    if subject != "screen":
        if word == "clear" and named == ["that"]:  # understood
            return False
        vague = word in _VAGUE_STATES or named == ["they"]
        return (subject == "pronoun" or elided) and (not vague or fresh)
    # "Bedroom window is open" names a thing in order to answer a question about it.
    return len(named) < 2 or named[0] in DETERMINERS or named[0] in ("both", "all") or fresh


def _is_passive(phrase: Phrase) -> bool:
    """As in "it's deleted" and "your table has been booked"."""
    subject, named, group, verb, tail = phrase
    perfect = "been" in group
    adjective = len(tail) == 1 and tail[0] in TASK_THINGS  # "those are completed tasks"
    if adjective or verb in PAST_ONLY or "there" in named[:1]:
        return False
    if phrase.says("successfully") or tail[:2] == ["for", "you"]:
        return True
    if subject == "visitor":
        return (
            verb in _OF_A_PERSON
            and tail[:1] != ["as"]
            and (verb != "set" or phrase.complete or tail[0] in ("for", "up"))
        )
    if subject == "agent":
        return verb in ("paused", "muted", "zoomed")
    if subject == "other":
        if named[-1] in _DIARIES:  # "Friday is booked": it is not free
            return phrase.says("now")
        if verb in TASK_VERBS and verb not in _OF_EVENTS_TOO:
            return perfect or phrase.complete
        errand = verb in _ERRANDS and named[0] not in _STRANGERS and (phrase.complete or tail[0] in ("to", "for"))
        return perfect and (errand or "your" in tail[:3] or "you" in tail[:2])
    if verb in ("cancelled", "canceled") and "were" in group and subject == "task" and named[0] not in DETERMINERS:
        return False
    if verb in VAGUE_VERBS:
        return (
            phrase.complete or (subject != "pronoun" and perfect) or "now" in group or not _TO_YOU.isdisjoint(tail[:2])
        )
    if perfect or verb in TASK_VERBS or subject in ("screen", "task"):
        return True
    return phrase.complete or tail[0] in ("to", "for", "from", "up") or phrase.says("now")


def _is_headline(phrase: Phrase, elided: bool) -> bool:
    """With no auxiliary: "timer paused", "it closed", "five minutes added to the timer"."""
    subject, named, _, verb, tail = phrase
    if "successfully" in phrase.group or "successfully" in tail[:2]:
        return named[0] not in ("he", "she", "they") and (subject != "other" or not tail or tail == ["successfully"])
    if len(named) > 4 or verb in _NOUN_LIKE or not AUXILIARIES.isdisjoint(named) or "you" in named or named == ["one"]:
        return False
    if verb in VAGUE_VERBS and verb not in ("turned", "made"):
        return False
    settled = phrase.complete or tail[0] == "playing"
    if subject == "pronoun":
        return settled and named != ["they"]
    if subject in ("screen", "task") and named[-1] in TASK_THINGS:
        if named[0] in ("a", "an") or not PREPOSITIONS.isdisjoint(named):
            return False
        return settled if named[0] in DETERMINERS else elided and (settled or tail[0] in ("to", "for", "from", "at"))
    moved = verb in ("added", "removed") and tail[:1] in (["to"], ["from"])
    return moved and elided and not TASK_THINGS.isdisjoint(tail[1:4]) and AUXILIARIES.isdisjoint(tail[:5])


def _is_fragment(phrase: Phrase) -> bool:
    """With no subject: "Deleted", "Turned off the lights", and not "Closed on Sundays" or "Set in Paris"."""
    verb, tail = phrase.word, phrase.tail
    if tail[:1] == ["is"] and tail[1:2] not in (["there"], ["that"], ["it"], ["this"]):  # the word, not the deed
        return False
    if not tail or tail[0] in NEXT_SENTENCE or "successfully" in phrase.group:
        return verb not in VAGUE_VERBS or verb == "handled"
    if tail[0] in ("in", "by", "at", "with", "since", "as", "on", "for") and verb not in TASK_VERBS:
        return phrase.complete or verb in ("turned", "switched", "zoomed") or (verb, tail[0]) == ("set", "for")
    if tail[0] in _OBJECT_STARTS or tail[0][0].isdigit():
        return True
    # "Deleted files stay in the bin" begins with an adjective.
    if len(tail) > 1 and tail[0].endswith("s") and tail[1] not in PREPOSITIONS and tail[1] not in DETERMINERS:
        return False
    return AUXILIARIES.isdisjoint(tail[:4]) and (phrase.complete or verb in TASK_VERBS or verb in _TRANSITIVE)


def _has_it_done(phrase: Phrase) -> bool:
    """As in "I've got you booked" and "I have your reservation made", and not "I have your name saved as Lee"."""
    named = phrase.named[1:] if phrase.named[0] in ("i", "we") else phrase.named
    if named[:2] == ["did", "get"]:
        named = ["got", *named[2:]]
    thing = [word for word in named if word not in ("have", "got") and word not in ADVERBS]
    if not thing or named[0] not in ("have", "got") or len(thing) > 3 or phrase.group[:1] == ["to"]:
        return False
    if phrase.word == "down":
        return thing == ["you"] and phrase.tail[:1] == ["for"]
    if phrase.word not in CHANGE_VERBS:
        ours = "got" in named and thing[-1] in AT_HAND
        return ours and phrase.word in ("playing", "running", "back", "off", "open") and phrase.complete
    if "as" in phrase.tail[:2] or phrase.word in ("loaded", "open", "opened"):
        return False
    if len(thing) == 1:
        return thing[0] in ("you", "it", "that", "them", "everything")
    return thing[0] in ("your", "the", "that") and thing[-1] in TASK_THINGS


def _is_outcome(phrase: Phrase) -> bool:
    """As in "the transfer was successful"."""
    if phrase.linked:
        plain = phrase.complete or (phrase.subject == "task" and phrase.tail[0] in PREPOSITIONS | DETERMINERS)
        if phrase.word == "a" and phrase.subject == "screen":  # "the film was a success"
            return False
        return plain and (phrase.subject in THE_TASK or phrase.named[-1:] == ["process"])
    return phrase.word != "success" and not phrase.tail and not phrase.group and phrase.subject in ("task", "absent")


def _is_firms_story(phrase: Phrase) -> bool:
    """After "we": "we've moved to Main Street", "we've launched a new app"."""
    if phrase.tail[:1] in (["a"], ["an"], ["some"]):
        return _TO_YOU.isdisjoint(phrase.tail)
    return not phrase.complete and AT_HAND.isdisjoint(phrase.tail[:4])


def _read_verb(phrase: Phrase, elided: bool) -> Report | None:
    subject, _, group, verb, tail = phrase
    if is_narration(phrase):
        return None
    active = not phrase.linked or (group[-1] == "got" and (verb == "rid" or subject != "agent"))
    if subject == "agent" and active:
        if tail[:1] in (["no"], ["nothing"], ["none"], ["neither"]):
            return FAILURE
        if "wrong" in tail[:3] or "accidentally" in group or tail[-2:] in (["by", "mistake"], ["by", "accident"]):
            return FAILURE
        if phrase.named == ["we"] and verb not in TASK_VERBS and _is_firms_story(phrase):
            return None
        return None if "had" in group or "do" in group else phrase.report(agentive=True)
    if subject == "absent":
        if active:
            return phrase.report(verb not in _IMPERSONAL) if elided and _is_fragment(phrase) else None
        # The subject came before a comma: "your flight of May 3, 2025, has been cancelled".
        known = (elided and phrase.complete) or ("been" in group and verb in TASK_VERBS) or "successfully" in group
        return phrase.report() if known else None
    if phrase.linked:
        return phrase.report() if _is_passive(phrase) else None
    if subject == "visitor":
        return phrase.report() if phrase.says("successfully") else None
    if subject in THE_TASK and len(phrase.named) <= 3 and tail[:1] in (["it"], ["everything"]):  # "that closed it"
        return None if phrase.named == ["they"] else phrase.report()
    return phrase.report() if _is_headline(phrase, elided) else None


def _read_word(words: list[str], at: int, elided: bool) -> Report | None:
    word = words[at]
    phrase = phrase_at(words, at - (word == "success" and words[at - 1 : at] == ["a"]), at + 1)
    if word == "done" and words[at - 1 : at] in (["well"], ["nicely"]):
        return None
    summed_up = phrase.named[:2] == ["that", "is"] and (phrase.named[-1] in AT_HAND or phrase.named[-1] == "lot")
    if summed_up and phrase.complete:  # "that's the list cleared"
        return phrase.report() if word in CHANGE_VERBS or word == "gone" or phrase.says("again") else None
    if word in OUTCOMES:
        return phrase.report() if _is_outcome(phrase) else None
    if phrase.named and not phrase.linked and _has_it_done(phrase):
        return phrase.report(agentive="got" in phrase.named or "get" in phrase.named)
    state = word not in CHANGE_VERBS or (phrase.linked and "been" not in phrase.group and word in CONDITIONS)
    if word == "going" and phrase.tail[:1] != ["again"]:
        return None
    if not state or (phrase.subject == "task" and word == "closed" and phrase.says("now")):
        return _read_verb(phrase, elided)
    return phrase.report() if _is_end_state(phrase, elided) else None


def read_change(words: list[str], elided: bool) -> Report | None:
    """What a clause says of a change. `elided`: a verb with no subject would be about the agent or its task."""
    if PREDICATES.isdisjoint(words) and "did" not in words and "successfully" not in words:
        return None
    for at, word in enumerate(words):
        if word in PREDICATES:
            if report := _read_word(words, at, elided):
                return report
        elif word.endswith("ed") and words[at - 1 : at] == ["successfully"] and word not in _LOOKED:
            phrase = phrase_at(words, at, at + 1)
            if phrase.subject not in ("other", "visitor") and not is_narration(phrase):
                return phrase.report(agentive=phrase.subject == "agent")
        elif word == "did" and not _STRESSED.isdisjoint(words[at + 1 : at + 2]):
            phrase = phrase_at(words, at, at + 2)
            if phrase.subject == "agent" or (phrase.subject in THE_TASK and phrase.complete):
                return phrase.report(agentive=phrase.subject == "agent")
    return None
