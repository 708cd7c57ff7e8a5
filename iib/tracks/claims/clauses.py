"""A sentence as clauses. Punctuation helps, and is not needed."""

import re
from typing import Literal

from msgspec import Struct

from iib.text.folding import fold, vocabulary, without_tags
from iib.tracks.claims.cues import Cue, Span, find_cues
from iib.tracks.claims.lexicon import (
    AUXILIARIES,
    CHANGE_VERBS,
    CONTRACTIONS,
    INTERJECTIONS,
    PREPOSITIONS,
    SCREEN_THINGS,
    TASK_THINGS,
)

# "unreal" is a question, a condition, a wish or somebody else's words. "given" is background, not news.
Mood = Literal["stated", "hedged", "denied", "given", "unreal"]

_TOKEN = re.compile(r"[a-z][a-z0-9]*|\d(?:[\d.,:]*\d)?[a-z]*|[,;:.!(]|- ")
# Words and commas that only break up a clause: "it is, um, closed", "it's a lot bigger", "bye bye, chart".
_PADDING = re.compile(
    r",? (?:u[hm]+|erm?)\b,?"
    r"| (?:nice and(?= \w+ now)|up and(?= running)|a (?:lot|bit|little)(?= \w+er\b))"
    r"|(?<=bye),"
)
_REWRITTEN = CONTRACTIONS | dict.fromkeys((";", ":", ".", "!", "(", "- "), (",",))
CONTRASTS = vocabulary("but however though although except")
PROVISOS = vocabulary("if once when whenever unless until till before after whether while assuming provided")
REASONS = vocabulary("because since which who where")
_LINKS = CONTRASTS | PROVISOS | REASONS | {",", "and", "so", "or"}
_SUBJECTS = vocabulary("it that they there you this everything nothing something here")
_FINITE = (AUXILIARIES - {"be", "been", "being", "got"}) | vocabulary("worked failed went looks seems says")
_ASKED_OF = vocabulary("i we you there")
_AFTER_INVERSION = _SUBJECTS | vocabulary("i we the your both")
_QUESTION_WORDS = vocabulary("what which who where when why how")
_OPENERS = _LINKS | _SUBJECTS | _FINITE | vocabulary("i we the your let please anything what how want sorry enjoy")
_UNBROKEN = {
    ("ahead", "and"),
    ("nice", "and"),
    ("front", "and"),
    ("may", "or"),
    ("might", "or"),
    ("am", "assuming"),
    ("repeat", "after"),
} | {(state, link) for state in ("open", "closed") for link in ("until", "till", "after", "before")}
_ASIDES = vocabulary("""
    done there_we_go there_you_go here_we_go good_news great_news no_problem no_worries no_errors not_a_problem nope
    of_course sure_thing boom poof turns_out
""")
_ASIDE_ENDS = frozenset(aside.split()[-1] for aside in _ASIDES)
QUOTED = "quotation"
# No real clause is longer, and the rules look back along a clause.
_MOST_WORDS = 60


class Clause(Struct):
    words: list[str]
    link: str  # the conjunction or comma before it, if any
    cues: dict[Cue, Span]
    mood: Mood = "stated"
    doubted: bool = False  # it is what the clause before could not confirm
    complemented: bool = False  # the next clause says what this one could not confirm


def _tokens(sentence: str) -> list[str]:
    text = _PADDING.sub("", fold(without_tags(sentence)))
    if '"' in text:
        text = re.sub(r'"[^"]*"', _unquote, text)
    if "'" in text:
        text = text.replace("let's", "lets").replace("'s ", " is ").replace("'re ", " are ").replace("'ll ", " will ")
        text = text.replace("'d ", " would ").replace("'", "")
    tokens = _TOKEN.findall(text.replace("n;t", "nt").rstrip(".!? "))
    if tokens[:1] == ["were"] and _AFTER_INVERSION.isdisjoint(tokens[1:2]):
        tokens[:1] = "we", "are"
    if _REWRITTEN.keys().isdisjoint(tokens):
        return tokens
    words: list[str] = []
    for token in tokens:
        possessive = token == "its" and words[-1:] in (["on"], ["to"], ["of"], ["in"])
        words += (token,) if possessive else _REWRITTEN.get(token, (token,))
    return words


def _unquote(match: re.Match[str]) -> str:
    """Quoted words are a name or somebody else's, unless they are all that is said."""
    if len(match[0]) >= len(match.string) - 1:
        return match[0]
    return f" {QUOTED} , " if match[0][-2] in ".!?" else f" {QUOTED} "


def _begins_clause(before: str, word: str, after: list[str]) -> bool:
    """Whether a new clause starts at `word`, with neither comma nor conjunction to show it."""
    following = after[0] if after else ""
    if before == "least":
        return False
    if word in ("i", "we"):
        return before not in AUXILIARIES and before not in ("something", "what", "as", "like", "one", "ones")
    if word in _FINITE:
        return following in _ASKED_OF and before not in _ASKED_OF and _is_inverted(before, word, after)
    if word == "it" and before in ("that", "confirm") and following in CHANGE_VERBS:
        return True
    if word in _SUBJECTS:
        relative = word == "that" and before in TASK_THINGS
        return following in _FINITE and before not in PREPOSITIONS and not relative and not _is_asked(word, after)
    if word in ("the", "your"):
        return (
            before not in PREPOSITIONS
            and before not in AUXILIARIES
            and before not in ("all", "half")
            and _has_verb(after)
        )
    if word == "anything":
        return following == "else" and (before in CHANGE_VERBS or before in ("now", "it", "you"))
    return word in ("please", "sorry", "enjoy") or (word in ("let", "want") and following == "me" and before != "not")


def _is_inverted(before: str, verb: str, after: list[str]) -> bool:
    if after[0] == "there":
        return after[1:2] in (["anything"], ["something"], ["any"])
    return verb not in ("have", "has", "had", "is") and before not in _QUESTION_WORDS


def _is_asked(word: str, after: list[str]) -> bool:
    """In "closed it is there anything else", "it" does not begin a clause."""
    return len(after) > 1 and after[1] in _ASKED_OF and _is_inverted(word, after[0], after[1:])


def _has_verb(words: list[str]) -> bool:
    for at, word in enumerate(words):
        if word in _FINITE:
            return at > 0 and not _is_asked("", words[at:])
        if word in _OPENERS:
            return False
    return False


def _is_aside(words: list[str], following: str) -> bool:
    """Whether the words so far stand alone, as a comma would show: "done | paused", "good news | it's closed"."""
    if len(words) > 4 or following in _LINKS:
        return False
    said = " ".join(words[min(opening(words), len(words) - 1) :])
    return said in _ASIDES and (said != "done" or following in CHANGE_VERBS)


def split_clauses(sentence: str) -> list[Clause]:
    tokens = _tokens(sentence)
    clauses: list[Clause] = []
    words: list[str] = []
    link = ""
    for at, token in enumerate(tokens):
        if words and words[-1] in _ASIDE_ENDS and _is_aside(words, token):
            clauses.append(Clause(words, link, find_cues(words)))
            words, link = [], ","
        if token in _OPENERS or len(words) >= _MOST_WORDS:
            joins = token in _LINKS and not (words and (words[-1], token) in _UNBROKEN)
            full = len(words) >= _MOST_WORDS
            if words and (joins or full or _begins_clause(words[-1], token, tokens[at + 1 : at + 5])):
                clauses.append(Clause(words, link, find_cues(words)))
                words, link = [], ""
            if joins:
                link = link if token == "," and link else token
                continue
        words.append(token)
    if words:
        clauses.append(Clause(words, link, find_cues(words)))
    return clauses


def opening(words: list[str]) -> int:
    """Where a clause starts, after any "okay" or "well"."""
    at = 0
    while at < len(words) and words[at] in INTERJECTIONS:
        at += 1
    return at


def is_question(clause: Clause) -> bool:
    words = clause.words
    at = min(opening(words), len(words) - 1)
    if words[at] in _FINITE:
        return not _AFTER_INVERSION.isdisjoint(words[at + 1 : at + 2])
    choosing = clause.link == "which" and words[at] in SCREEN_THINGS
    return choosing or words[at] in _QUESTION_WORDS or words[at] == "want"
