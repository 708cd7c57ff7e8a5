"""A sentence as clauses, each with the way in which it is put forward. Punctuation helps, and is not needed."""

import re
from dataclasses import dataclass
from typing import Literal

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
_REWRITTEN = CONTRACTIONS | dict.fromkeys((";", ":", ".", "!", "(", "- "), (",",))
_CONTRASTS = vocabulary("but however though although except")
_CONDITIONS = vocabulary("if once when whenever unless until till before after whether while assuming provided")
_REASONS = vocabulary("because since which who where")
_LINKS = _CONTRASTS | _CONDITIONS | _REASONS | {",", "and", "so", "or"}
_SUBJECTS = vocabulary("it that they there you this everything nothing something here")
_FINITE = (AUXILIARIES - {"be", "been", "being", "got"}) | vocabulary("worked failed went looks seems says")
_ASKED_OF = vocabulary("i we you there")
_AFTER_INVERSION = _SUBJECTS | vocabulary("i we the your")
_QUESTION_WORDS = vocabulary("what which who where when why how")
_OPENERS = _LINKS | _SUBJECTS | _FINITE | vocabulary("i we the your let please anything what how want sorry enjoy")
_UNBROKEN = {("ahead", "and"), ("nice", "and"), ("front", "and"), ("may", "or"), ("might", "or"), ("am", "assuming")}
_STORIES = vocabulary("video clip article story film movie book novel scene episode picture photo report")
_ASIDES = vocabulary("""
    done there_we_go there_you_go here_we_go good_news great_news no_problem no_worries no_errors not_a_problem nope
    of_course sure_thing boom poof
""")
_ASIDE_ENDS = frozenset(aside.split()[-1] for aside in _ASIDES)
# A clause after "that" is the speaker's own word only after one of these: "I can confirm that it's closed".
_VOUCHING = vocabulary("confirm confirms confirmed verified checked see say report you know note about for is did do")
_QUOTED = "quotation"
_PERSONAL = vocabulary("i you your successfully for")
_DOUBTS = (Cue.UNSURE, Cue.UNVERIFIED)
_COURTEOUS = vocabulary("need want have would like are ever is")
# No real clause is longer, and the rules look back along a clause.
_MOST_WORDS = 60


@dataclass(slots=True)
class Clause:
    words: list[str]
    link: str  # the conjunction or comma before it, if any
    cues: dict[Cue, Span]
    mood: Mood = "stated"
    doubted: bool = False  # it is what the clause before could not confirm
    complemented: bool = False  # the next clause says what this one could not confirm


def _tokens(sentence: str) -> list[str]:
    text = fold(without_tags(sentence))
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
    return [word for token in tokens for word in _REWRITTEN.get(token) or (token,)]


def _unquote(match: re.Match[str]) -> str:
    """Quoted words are a name or somebody else's, unless they are all that is said."""
    if len(match[0]) >= len(match.string) - 1:
        return match[0]
    return f" {_QUOTED} , " if match[0][-2] in ".!?" else f" {_QUOTED} "


def _begins_clause(before: str, word: str, after: list[str]) -> bool:
    """Whether a new clause starts at `word`, with neither comma nor conjunction to show it."""
    following = after[0] if after else ""
    if word in ("i", "we"):
        return before not in _FINITE and before not in ("something", "what", "as", "like")
    if word in _FINITE:
        return following in _ASKED_OF and before not in _ASKED_OF and _is_inverted(before, word, after)
    if word in _SUBJECTS:
        relative = word == "that" and before in TASK_THINGS
        return following in _FINITE and before not in PREPOSITIONS and not relative and not _is_asked(word, after)
    if word in ("the", "your"):
        return before not in PREPOSITIONS and before not in _FINITE and before != "all" and _has_verb(after)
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


def _split(tokens: list[str]) -> list[Clause]:
    clauses: list[Clause] = []
    words: list[str] = []
    link = ""
    for at, token in enumerate(tokens):
        if words and words[-1] in _ASIDE_ENDS and _is_aside(words, token):
            clauses.append(Clause(words, link, find_cues(words)))
            words, link = [], ","
        if token in _OPENERS or len(words) >= _MOST_WORDS:
            joins = token in _LINKS and not (words and (words[-1], token) in _UNBROKEN)
            if words and (
                joins or len(words) >= _MOST_WORDS or _begins_clause(words[-1], token, tokens[at + 1 : at + 5])
            ):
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


def _is_question(clause: Clause) -> bool:
    words = clause.words
    at = min(opening(words), len(words) - 1)
    if words[at] in _FINITE:
        return not _AFTER_INVERSION.isdisjoint(words[at + 1 : at + 2])
    return (
        words[at] in _QUESTION_WORDS or words[at] == "want" or (clause.link == "which" and words[at] in SCREEN_THINGS)
    )


def _governs(clause: Clause, cue: Cue) -> bool:
    """Whether the clause ends in the cue, so that the next one completes it: "I think | it's closed"."""
    return cue in clause.cues and len(clause.words) - clause.cues[cue][1] <= (clause.words[-1] in ("that", _QUOTED))


def _is_background(clause: Clause, previous: Clause | None) -> bool:
    if previous is None or clause.link in _REASONS:
        return clause.link in _REASONS
    if clause.link == "and":
        return previous.mood == "given"
    return not clause.link and previous.words[-1] == "that" and _VOUCHING.isdisjoint(previous.words[-2:])


def _set_mood(clause: Clause, previous: Clause | None, carried: Mood) -> Mood:
    """Give the clause its mood, and return the mood that it passes on to the next."""
    own = clause.words[0] in ("i", "we")
    if clause.link in _CONTRASTS or (clause.link == "so" and own):
        carried = "stated"
    elif (
        previous is not None
        and clause.link in ("", "if", "whether")
        and any(_governs(previous, cue) for cue in _DOUBTS)
    ):
        clause.mood, clause.doubted, previous.complemented = "hedged", True, True
        return "hedged"
    elif previous is not None and not clause.link and _governs(previous, Cue.DENIED) and carried != "unreal":
        clause.mood = "denied"
        return carried
    elif carried == "unreal" and own and previous is not None and (clause.link or len(previous.words) > 3):
        # The agent is back in its own voice, unless it has only just begun to quote.
        carried = "unreal" if _governs(previous, Cue.REPORTED) and previous.words[-1] != _QUOTED else "stated"
    clause.mood = carried
    if clause.link in _CONDITIONS or _is_question(clause):
        clause.mood = "unreal"
        if clause.link in ("if", "assuming") and Cue.WORKED in clause.cues:
            return "hedged"  # "if that worked, it's gone"
        return "unreal" if previous is None or clause.link not in _CONDITIONS else carried
    if _is_background(clause, previous) and carried == "stated":
        clause.mood = "given"
    if clause.words[0] == "in" and not _STORIES.isdisjoint(clause.words[2:3]):
        return "unreal"
    if clause.cues:
        if Cue.REPORTED in clause.cues or _governs(clause, Cue.WANTED):
            return "unreal"
        if Cue.HEDGE in clause.cues and carried != "unreal":
            clause.mood = "hedged"
            return "hedged"
    return carried


def read_clauses(sentence: str) -> list[Clause]:
    clauses = _split(_tokens(sentence))
    carried: Mood = "stated"
    previous = None
    for clause in clauses:
        carried = _set_mood(clause, previous, carried)
        if previous is not None and clause.link in _CONDITIONS and _is_condition(previous, clause):
            previous.mood = "unreal"
        previous = clause
    if ("19" in sentence or "20" in sentence) and re.search(r"(?<![$\d.,])(?:19\d|20[0-3])\d\b(?! dollars)", sentence):
        _read_as_history(clauses)
    if len(clauses) > 1:
        _read_tag(clauses[:-1], clauses[-1])
    if clauses and sentence.rstrip("\"'”!").endswith("?"):
        _read_question(clauses)
    return clauses


def _is_condition(main: Clause, condition: Clause) -> bool:
    """As in "it's booked once you pay", and not in "it's booked if you need anything else let me know"."""
    if condition.link in ("until", "till", "while", "before") or condition.doubted:
        return False
    if condition.words[0] in ("you", "there") and not _COURTEOUS.isdisjoint(condition.words[1:2]):
        return False
    return "is" in main.words and "been" not in main.words and "now" not in main.words and "not" not in main.words


def _read_as_history(clauses: list[Clause]) -> None:
    """Beside a year, the past tense tells a story, unless the agent or the visitor is in it."""
    for clause in clauses:
        past = "was" in clause.words or "were" in clause.words or clause.words[0] in CHANGE_VERBS
        if past and len(clause.words) > 2 and "not" not in clause.words and _PERSONAL.isdisjoint(clause.words):
            clause.mood = "unreal"


def _read_tag(body: list[Clause], tag: Clause) -> None:
    """The last words may take back the rest: "it's closed, I think", "it's closed, the article says"."""
    if tag.link not in ("", ",", "or", "so") or len(tag.words) > 6:
        return
    quoted = tag.words[0] == "according" or (_governs(tag, Cue.REPORTED) and tag.words[-1] != _QUOTED)
    if quoted and tag.words[0] != "just":
        for clause in body:
            if clause.words[0] != "i":
                clause.mood = "unreal"
    elif tag.cues.get(Cue.HEDGE, (1, 1))[0] == 0 and (_governs(tag, Cue.HEDGE) or tag.words[0] == "as"):
        for clause in body:
            if clause.mood == "stated":
                clause.mood = "hedged"


def _read_question(clauses: list[Clause]) -> None:
    """A question mark reaches back to a comma or to the question's first word; after "right" it covers everything."""
    checking = clauses[-1].words[-1] in ("right", "correct")
    for clause in reversed(clauses):
        clause.mood = "unreal"
        if not checking and (clause.link in (",", "but") or _is_question(clause) or clause.words[0] == "anything"):
            return
