"""Uses of a verb of change that claim nothing: idioms, talk, drawing a card, and how things are or once were."""

from itertools import pairwise

from iib.text.folding import vocabulary
from iib.text.words import MONTHS
from iib.tracks.claims.lexicon import (
    DAYS,
    DETERMINERS,
    DRAWINGS,
    HABITUAL,
    IDIOMS,
    NEED_PARTICLE,
    OTHER_TIMES,
    PARTICLES,
    SCREEN_THINGS,
    TALK,
    TASK_THINGS,
    TASK_VERBS,
)
from iib.tracks.claims.phrases import Phrase

_SHOWING = vocabulary("put placed made created added popped brought included set")
_TRAVELLING = vocabulary("start begin arrive depart leave land return end expire be take open close rise launch renew")
_TIMETABLED = vocabulary("flight flights train bus show movie film")
_SEASONS = vocabulary("year month week night spring summer winter autumn fall quarter")
_CUSTOMERS = vocabulary("members customers users buyers students children guests anyone everyone staff most many")
_EARLIER = vocabulary("ago recently")
_NEARBY = vocabulary("you your screen workspace board list playlist queue calendar cart basket trash timer")
_CONTACTING = vocabulary("sent emailed texted messaged mailed")
_AS_A_RULE = vocabulary("online anonymously securely automatically checkout minutes advance front upfront")
_LAYOUT = vocabulary("sorted filtered zoomed cropped highlighted flipped rotated scaled hidden")
_MULTITUDES = vocabulary("many lots lot several dozens hundred hundreds thousand thousands million millions half most")
_PARTICULARS = vocabulary("name address number email date details information spelling code identity birth")
_TICKED = vocabulary("done read unread complete completed paid resolved urgent spam important favourite favorite")
_OF_ONESELF = vocabulary("finished started confirmed slowed")
_SKIPPED = vocabulary("a an the your my quick")


def _is_idiom(phrase: Phrase) -> bool:
    """As in "I made a mistake", "I checked the weather" and "it's set to rise"."""
    verb, tail = phrase.word, phrase.tail
    if verb == "shared":  # telling somebody is sharing too
        return SCREEN_THINGS.isdisjoint(tail[:3] + phrase.named) and {"location", "it"}.isdisjoint(
            tail[:3] + phrase.named
        )
    if verb in ("took", "taken") and (tail[1:3] == ["to", "mean"] or tail[1:2] == ["as"]):
        return True
    if verb in _OF_ONESELF and phrase.subject == "agent" and tail[:1] in ([], ["down"], ["from"]):
        return True
    if verb == "checked":
        return tail[:1] not in (["off"], ["in"]) and tail[1:2] not in (["off"], ["in"])
    if verb in NEED_PARTICLE and PARTICLES.isdisjoint(tail[:5]):
        return verb != "cut" or tail[1:2] not in (["sound"], ["audio"], ["music"])
    if verb == "set" and tail[:1] == ["to"] and ("all" in phrase.group or not _TRAVELLING.isdisjoint(tail[1:2])):
        return True
    if verb in ("set", "scheduled") and not _TIMETABLED.isdisjoint(phrase.named) and phrase.named[0] != "your":
        return True
    if verb in ("pulled", "brought") and "up" in tail[:4]:
        return "back" not in tail
    after = [word for word in tail[:3] if word not in _SKIPPED]
    if verb not in IDIOMS or not after:
        return False
    if after[0] == "that":  # "I confirmed that it opens at nine", against "I confirmed that booking"
        return verb == "confirmed" and len(tail) > 3
    return after[0] in IDIOMS[verb] or (verb == "selected" and after[0].isdigit())


def _is_talk(phrase: Phrase) -> bool:
    """Whether only the conversation has changed: "I've logged your answer", "your address is confirmed"."""
    verb, tail = phrase.word, phrase.tail
    own = phrase.subject == "agent"
    thing = tail[:4] if own else phrase.named[-3:]
    noted = verb == "confirmed" or (verb in ("took", "taken") and "down" in tail)
    if noted and not _PARTICULARS.isdisjoint(thing) and TASK_THINGS.isdisjoint(set(thing) - _PARTICULARS):
        return True
    if own and (tail[:1] in (["my"], ["our"]) or ("my", "notes") in pairwise(tail)):
        return True
    if verb in ("put", "placed") and "you" in tail[:1] and tail[1:3] in (["on", "hold"], ["on", "speaker"]):
        return True
    if verb in ("marked", "put", "logged") and "as" in tail[:4]:
        return _TICKED.isdisjoint(tail)
    return verb not in TASK_VERBS and not TALK.isdisjoint(thing) and TASK_THINGS.isdisjoint({*thing, *tail} - {"one"})


def _is_general(phrase: Phrase) -> bool:
    """Whether it gives a tally, a rule or a layout: "we've booked hundreds", "it's done online"."""
    tail = phrase.tail
    if phrase.subject == "agent":
        return not _MULTITUDES.isdisjoint(tail[: 4 if phrase.named == ["we"] else 1]) and "half" not in tail
    if tail[:1] in (["for"], ["to"]) and not _CUSTOMERS.isdisjoint(tail[1:3]):
        return True
    if "how" in phrase.named or phrase.named[2:][-1:] == ["that"]:  # "it lists orders that have been cancelled"
        return True
    if not _MULTITUDES.isdisjoint(phrase.named[:3]):
        return phrase.linked
    if not phrase.linked or "been" in phrase.group or phrase.says("now") or phrase.says("successfully"):
        return False
    if phrase.named[:1] in (["any"], ["each"], ["every"]) or phrase.word == "included":
        return True
    if phrase.word in _LAYOUT:
        return not phrase.complete
    return phrase.word not in ("booked", "reserved", "set") and not _AS_A_RULE.isdisjoint(tail[:2])


def _is_drawing(phrase: Phrase) -> bool:
    """As in "I've made a chart" and "I've put it on screen"."""
    tail = phrase.tail
    if phrase.word not in _SHOWING or "back" in tail or "full" in tail:
        return False
    if phrase.word in ("put", "popped", "placed") and ("up" in tail[:4] or ("on" in tail and "screen" in tail)):
        return True
    return tail[:1] == ["a"] and not DRAWINGS.isdisjoint(tail[1:4]) and "reservation" not in tail


def _is_elsewhen(phrase: Phrase) -> bool:
    """Whether it happened at another time, happens as a rule, or was somebody else's doing."""
    group, tail = phrase.group, phrase.tail
    if not HABITUAL.isdisjoint(group) or not _EARLIER.isdisjoint(tail[:7]):
        return True
    if not tail or "now" in group or "successfully" in group:
        return False
    past = "was" in group or "were" in group or not group
    if (
        past
        and phrase.word in _CONTACTING
        and ("earlier" in tail or not DAYS.isdisjoint(tail[2:3]) or tail[:1] == ["on"])
    ):
        return True
    if (
        (phrase.subject != "agent" or "yesterday" in tail[:3])
        and tail[0] not in ("for", "to")
        and not OTHER_TIMES.isdisjoint(tail[:4])
    ):
        return True
    for word, after in pairwise(tail[:7]):
        if word == "in" and len(after) == 4 and "15" <= after[:2] <= "20" and past:
            return True
        if word == "in" and after in MONTHS and past and phrase.subject != "agent" and "for" not in tail:
            return True
        if word == "last" and after in _SEASONS:
            return past
    if tail[0] == "by" and phrase.subject != "agent" and group and tail[1:2] not in (["me"], ["email"], ["text"]):
        return not (phrase.word in ("sorted", "filtered") and "now" in tail)
    if "been" in group or not phrase.linked:
        return False
    generic = phrase.subject not in ("pronoun", "visitor") and DETERMINERS.isdisjoint(phrase.named[:1])
    if past:
        if phrase.complete or "successfully" in tail:
            return False
        # "The song was sent to radio stations", against "the song was added to your list".
        story = phrase.subject != "task" and phrase.word not in TASK_VERBS and _NEARBY.isdisjoint(tail[:4])
        story |= generic and "were" in group and tail[0] != "for"
        return story or tail[0] in ("on", "within", "earlier", "during", "as")
    generic &= "are" in group
    return tail[0] in ("within", "automatically", "as") or (generic and not phrase.complete and tail[0] != "for")


def is_narration(phrase: Phrase) -> bool:
    return _is_idiom(phrase) or _is_talk(phrase) or _is_drawing(phrase) or _is_general(phrase) or _is_elsewhen(phrase)
