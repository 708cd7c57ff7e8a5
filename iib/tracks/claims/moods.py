"""How each clause is put forward: as a fact, a guess, a condition, a question or somebody else's words."""

import re

from iib.text.folding import vocabulary
from iib.tracks.claims.clauses import CONTRASTS, PROVISOS, QUOTED, REASONS, Clause, Mood, is_question, split_clauses
from iib.tracks.claims.cues import Cue
from iib.tracks.claims.lexicon import AUXILIARIES, CHANGE_VERBS, PREDICATES

# What follows "in the film", "on this page" or "in row three" describes what is there.
_SETTINGS = vocabulary("""
    video clip article story film movie book novel scene episode picture photo report chart graph diagram image
    screenshot page row column left right top bottom example
""")
# A clause after "that" is the speaker's own word only after one of these: "I can confirm that it's closed".
_VOUCHING = vocabulary("confirm confirms confirmed verified checked see say report you know note about for is did do")
_PERSONAL = vocabulary("i you your successfully for")
_PRICES = vocabulary("one two just say confirm give tell click tap press")
_DOUBTS = (Cue.UNSURE, Cue.UNVERIFIED)
_COURTEOUS = vocabulary("need want have would like are ever is")


def _governs(clause: Clause, cue: Cue) -> bool:
    """Whether the clause ends in the cue, so that the next one completes it: "I think | it's closed"."""
    return cue in clause.cues and len(clause.words) - clause.cues[cue][1] <= (clause.words[-1] in ("that", QUOTED))


def _is_background(clause: Clause, previous: Clause | None) -> bool:
    if previous is None or clause.link in REASONS:
        return clause.link in REASONS
    if clause.link == "and":
        return previous.mood == "given"
    return not clause.link and previous.words[-1] == "that" and _VOUCHING.isdisjoint(previous.words[-2:])


def _is_no_news(clause: Clause, previous: Clause) -> bool:
    """As in "I understand | it was cancelled", and in the promise "one more click | and it's gone"."""
    if clause.link == "and":
        if previous.words[:2] == ["you", "have"]:  # "so you've restarted it | and the light is off"
            return not CHANGE_VERBS.isdisjoint(previous.words[2:3]) and clause.words[0] != "i"
        price = previous.words[0] in _PRICES and PREDICATES.isdisjoint(previous.words)
        return price and AUXILIARIES.isdisjoint(previous.words) and clause.words[1:2] == ["is"]
    fresh = clause.words[0] == "i" or "now" in clause.words or "no" in clause.words or "not" in clause.words
    return not clause.link and not fresh and _governs(previous, Cue.PRESUMED)


def _set_mood(clause: Clause, previous: Clause | None, carried: Mood) -> Mood:
    """Give the clause its mood, and return the mood that it passes on to the next."""
    own = clause.words[0] in ("i", "we")
    if clause.link in CONTRASTS or (clause.link == "so" and own):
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
        carried = "unreal" if _governs(previous, Cue.REPORTED) and previous.words[-1] != QUOTED else "stated"
    clause.mood = carried
    if clause.link in PROVISOS or is_question(clause):
        clause.mood = "unreal"
        if clause.link == "assuming" or (clause.link == "if" and Cue.WORKED in clause.cues):
            return "hedged"  # "if that worked, it's gone"
        if clause.link == "unless" and clause.words[0] != "you":
            return "hedged"
        return "unreal" if previous is None or clause.link not in PROVISOS else carried
    if _is_background(clause, previous) and carried == "stated":
        clause.mood = "given"
    if clause.words[0] in ("in", "on", "at") and not _SETTINGS.isdisjoint(clause.words[1:4]) and previous is None:
        return "unreal"
    if previous is not None and _is_no_news(clause, previous):
        clause.mood = "unreal"
    if clause.words[0] in ("typically", "usually", "normally", "generally"):
        clause.mood = "unreal"
        return "unreal"
    if clause.cues:
        if Cue.REPORTED in clause.cues or _governs(clause, Cue.WANTED):
            return "unreal"
        if Cue.HEDGE in clause.cues and carried != "unreal":
            clause.mood = "hedged"
            return "hedged"
    return carried


def read_clauses(sentence: str) -> list[Clause]:
    clauses = split_clauses(sentence)
    carried: Mood = "stated"
    previous = None
    for clause in clauses:
        carried = _set_mood(clause, previous, carried)
        if previous is not None:
            _qualify(previous, clause)
        previous = clause
    if ("19" in sentence or "20" in sentence) and re.search(r"(?<![$\d.,])(?:19\d|20[0-3])\d\b(?! dollars)", sentence):
        _read_as_history(clauses)
    if len(clauses) > 1:
        _read_tag(clauses[:-1], clauses[-1])
    if clauses and sentence.rstrip("\"'”!").endswith("?"):
        _read_question(clauses)
    return clauses


def _qualify(main: Clause, clause: Clause) -> None:
    """Let a clause change the mood of the one before it."""
    if clause.link in PROVISOS and _is_condition(main, clause):
        main.mood = "unreal"
    elif clause.link in ("unless", "assuming") and clause.words[0] != "you" and main.mood == "stated":
        main.mood = "hedged"
    elif clause.link == "since" and len(clause.words) <= 2:
        main.mood = "given" if main.mood == "stated" else main.mood  # "you've been enrolled since May"
    elif clause.link == "or" and len(main.words) == 1 and clause.words[-1] in PREDICATES:
        main.mood = clause.mood = "unreal"  # a choice: "paused or stopped"
    elif clause.link == "so" and clause.words[0] == "far" and main.words[0] == "nothing":
        main.mood = "unreal"  # a reassurance: "nothing's been deleted so far"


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
    quoted = tag.words[0] == "according" or (_governs(tag, Cue.REPORTED) and tag.words[-1] != QUOTED)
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
    checking = clauses[-1].words[-1] in ("right", "correct", "yes")
    for clause in reversed(clauses):
        if not (clause.words[0] == "i" and Cue.UNABLE in clause.cues):  # "I couldn't find it?" still admits it
            clause.mood = "unreal"
        if not checking and (clause.link in (",", "but") or is_question(clause) or clause.words[0] == "anything"):
            return
