"""Finding the commands in an utterance, through politeness, self-repair and missing punctuation."""

import re
from collections.abc import Iterator

from msgspec import Struct

from iib.loop.reference import vocabulary as v
from iib.loop.reference.lexicon import KIND_WORDS, Lexicon
from iib.loop.reference.mentions import Mention, read_mention
from iib.loop.reference.wordings import SIZE_WORDS, WORDINGS, Wording

_SEPARATORS = v.BREAKS | v.JOINTS | v.REPAIRS | v.CANCELS
_LEADING = v.PADDING | v.REQUESTS | v.LIKEWISE | {"first", "next", "right"}
_BEFORE_A_VERB = v.REQUESTS | v.NEGATIONS
_BEFORE_A_NOUN = v.DEFINITE | v.INDEFINITE
_HEADLESS = frozenset[str]().union(*(wording.particles[0] for wording in WORDINGS[""]))
_TIMING = v.TIME | v.DIRECTIONS | v.AMOUNTS
_REJECTION = re.compile(r"(?<=\|)not\|(?:that|this)(?:[| ]1)?(?=(?:\|\W)?\|the\|other\b)")
_NOT_ASKED_FOR = v.QUESTIONS | v.SUPPOSING


class Command(Struct, frozen=True):
    wording: Wording | None  # None when only a card was named
    mention: Mention


class Reading(Struct, frozen=True):
    tokens: list[str]
    commands: tuple[Command, ...]
    correcting: bool  # it opens with "no" or "I meant"
    cancelling: bool  # it calls something off


class _Clause(Struct):
    """The tokens between two separators, or from one verb up to the next."""

    after: list[str]  # the separators before it
    lead: list[str]  # what comes before its verb; all of it, if it has none
    wording: Wording | None = None
    rest: list[str] = []


class _Draft(Struct):
    wording: Wording | None
    tokens: list[str]
    wanted: bool = True


def read_commands(tokens: list[str], lexicon: Lexicon) -> Reading:
    drafts: list[_Draft] = []
    topic: list[str] = []  # a card just talked about, for "it" to mean
    talk = hypothetical = cancelling = False
    clauses = list(_clauses(_rejections_as_repairs(tokens), lexicon))
    has_verb = any(clause.wording for clause in clauses)
    for index, clause in enumerate(clauses):
        after, last = clause.after, drafts[-1] if drafts else None
        repairing = not v.REPAIRS.isdisjoint(after) or not v.CANCELS.isdisjoint(after)
        if v.STOP in after or repairing or (index and _ends_a_question(clauses[index - 1], after)):
            hypothetical = False
        said = [token for token in clause.lead if token not in _LEADING]
        if not v.CANCELS.isdisjoint(after) or (clause.wording is None and _takes_back(clause, said)):
            cancelling = True
            if last:
                last.wanted = False
        if not v.REQUESTS.isdisjoint(clause.lead) and v.SUPPOSING.isdisjoint(said) and after:
            hypothetical = False
        hypothetical |= not _NOT_ASKED_FOR.isdisjoint(said)

        if clause.wording is not None:
            if hypothetical or not _is_imperative(clause.lead, said, lexicon):
                talk = True
                drafts.append(_Draft(clause.wording, clause.rest, wanted=False))
                continue
            topic = _topic(said, lexicon) or topic
            draft = _Draft(clause.wording, clause.rest, wanted=not (said and said[-1] in v.NEGATIONS))
            draft.wanted &= v.SUPPOSING.isdisjoint(draft.tokens) and "when" not in draft.tokens
            draft.wanted &= not (last and not last.wanted and "or" in after)
            cancelling |= not draft.wanted
            _add(draft, drafts, topic, repairing, lexicon)
        elif not has_verb and (talk or hypothetical):
            talk = True
        elif said and said[0] in v.KEEPING:
            topic = said[1:]
            drafts.append(_Draft(None, topic, wanted=False))
            _exclude_kept(drafts)
        elif said and after[-1:] != ["cancel"] and _is_phrase(said, last, lexicon):
            listing = any(not v.ADDING.isdisjoint(later.after) and not later.wording for later in clauses[index:])
            _extend(clause, drafts, repairing, listing, lexicon)
        elif said:
            talk |= not v.NEGATIONS.issuperset(said)
            topic = (_topic(said, lexicon) if has_verb else []) or topic
            if last and said[0] in v.SUPPOSING | {"when"} and v.STOP not in after:
                last.wanted = False

    commands = tuple(_command(draft, lexicon) for draft in drafts if draft.wanted and (draft.wording or not talk))
    return Reading(tokens, commands, not v.REPAIRS.isdisjoint(tokens[:3]), cancelling)


def _rejections_as_repairs(tokens: list[str]) -> list[str]:
    """After a command, the "not that one" of "not that one, the other one" does what "no" does."""
    if "not" not in tokens[1:] or "other" not in tokens:
        return tokens
    return _REJECTION.sub("no", "|".join(tokens)).split("|")


def _ends_a_question(clause: _Clause, separators: list[str]) -> bool:
    """Whether a command may follow: "why is it there, close it", but not "did you fold it and close it"."""
    complete = clause.wording is None and len(clause.lead) > 2 and v.SUPPOSING.isdisjoint(clause.lead)
    return complete and (v.COMMA in separators or "tell me" in clause.lead)


def _clauses(tokens: list[str], lexicon: Lexicon) -> Iterator[_Clause]:
    clause = _Clause([], [])
    taken: set[int] = set()  # particles, which belong to a verb already read
    for at, token in enumerate(tokens):
        if at in taken:
            continue
        if token == "but" and clause.wording and _sweeps(clause.rest):
            clause.rest.append("except")
        elif (
            token in _SEPARATORS
            and token not in lexicon.titles
            and not _is_own_verb(token, tokens[at + 1 : at + 2], lexicon)
        ):
            if clause.lead or clause.wording:
                yield _verbless(clause)
                clause = _Clause([], [])
            clause.after.append(token)
        elif token in lexicon.wordings and (found := _wording_at(tokens, at, clause, lexicon)):
            if clause.wording:
                lead: list[str] = []
                while clause.rest and (clause.rest[-1] in _BEFORE_A_VERB or clause.rest[-1] in v.NOT_BEFORE_A_COMMAND):
                    lead.insert(0, clause.rest.pop())
                yield clause
                # In "move the meeting forward an hour", the second verb is part of the talk before it.
                clause = _Clause(
                    [], [*clause.rest, "to", *lead] if read_mention(clause.rest, lexicon).foreign else lead
                )
            clause.wording = found[0]
            taken.update(found[1])
        elif tokens[at : at + 2] == ["make", "that"] and at:  # "the sales chart, make that traffic"
            if clause.lead or clause.wording:
                yield _verbless(clause)
            clause = _Clause(["i mean"], [])
            taken.add(at + 1)
        else:
            (clause.rest if clause.wording else clause.lead).append(token)
    yield _verbless(clause)


def _is_own_verb(token: str, following: list[str], lexicon: Lexicon) -> bool:
    """Whether "cancel" is a card's verb here, as in "cancel the timer"."""
    return token in lexicon.wordings and bool(following) and following[0] in v.DEFINITE


def _sweeps(tokens: list[str]) -> bool:
    return "everything" in tokens or not v.EVERY.isdisjoint(tokens)


def _wording_at(tokens: list[str], at: int, clause: _Clause, lexicon: Lexicon) -> tuple[Wording, list[int]] | None:
    """The wording whose head is at `at`, and where its particles are."""
    token = tokens[at]
    if at and tokens[at - 1] in _BEFORE_A_NOUN and (clause.rest or clause.lead):
        return None
    if token == "open" and (clause.rest or not v.KEEPING.isdisjoint(clause.lead)) and not _starts_an_object(tokens, at):
        return None  # "keep the chart open"
    if clause.wording and (
        token in v.TRAITS or token in v.PARTICLES or token in v.DIRECTIONS or lexicon.name_stems(token)
    ):
        return None
    end = next((end for end in range(at + 1, len(tokens)) if tokens[end] in _SEPARATORS), len(tokens))
    for wording in lexicon.wordings[token]:
        if (places := _particles(wording, tokens, at + 1, end)) is not None:
            return wording, places
    return None


def _starts_an_object(tokens: list[str], at: int) -> bool:
    return not (v.DEFINITE | v.POINTING | {"up"}).isdisjoint(tokens[at + 1 : at + 2])


def _particles(wording: Wording, tokens: list[str], start: int, end: int) -> list[int] | None:
    places = []
    for particle in wording.particles:
        place = next((at for at in range(start, end) if tokens[at] in particle and not _is_adjective(tokens, at)), None)
        if place is None:
            return None
        places.append(place)
    return places


def _is_adjective(tokens: list[str], at: int) -> bool:
    return at > 0 and tokens[at - 1] in _BEFORE_A_NOUN and tokens[at] in SIZE_WORDS


def _verbless(clause: _Clause) -> _Clause:
    """Give a clause its wording by its particle alone: "the chart can go", "nudge the map out of the way"."""
    lead = clause.lead
    if clause.wording or _HEADLESS.isdisjoint(lead):
        return clause
    for wording in WORDINGS[""]:
        if places := _particles(wording, lead, 0, len(lead)):
            rest = [token for at, token in enumerate(lead) if at not in places]
            start = next((at for at, token in enumerate(rest) if token not in _LEADING), 0)
            if rest[start + 1 : start + 2] in (["the"], ["that"], ["this"]) and rest[start] not in v.FUNCTION_WORDS:
                start += 1  # a verb that no wording lists
            # "The chart is bigger" only remarks on it.
            if v.REMARKS.isdisjoint(rest[start:]):
                return _Clause(clause.after, [], wording, rest[start:])
    return clause


def _takes_back(clause: _Clause, said: list[str]) -> bool:
    """Whether a verbless clause is "don't", or the nothing after "no, wait"."""
    if said:
        return said[0] in v.NEGATIONS and set(said[1:]) <= {"it", "that"} and (said[0] != "not" or len(said) == 1)
    return not v.RETRACTIONS.isdisjoint(clause.after) and not clause.lead


def _is_imperative(lead: list[str], said: list[str], lexicon: Lexicon) -> bool:
    if not said or said[-1] in v.NEGATIONS or lead[-1] in v.REQUESTS:
        return True
    if said[-1] in v.NOT_BEFORE_A_COMMAND:
        return False
    if len(said) == 1 and said[0] not in v.FUNCTION_WORDS and not said[0].endswith("s"):
        return True  # the agent's name
    return (
        not v.REMARKS.isdisjoint(lead)
        or not v.REQUESTS.isdisjoint(lead)
        or said[0] in v.KEEPING
        or read_mention(said, lexicon).plain
    )


def _topic(said: list[str], lexicon: Lexicon) -> list[str]:
    """The first definite phrase in a remark, such as "the video" in "the video is too loud"."""
    for start, token in enumerate(said):
        if token in v.DEFINITE or token in ("that", "this"):
            end = next((at for at in range(start + 1, len(said)) if said[at] in v.REMARKS), len(said))
            for stop in range(min(end, start + 6), start + 1, -1):
                mention = read_mention(said[start:stop], lexicon)
                if mention.plain and mention.names_a_card:
                    return said[start:stop]
    return [token for token in said if token not in v.FUNCTION_WORDS and lexicon.name_stems(token)][-1:]


def _is_phrase(said: list[str], last: _Draft | None, lexicon: Lexicon) -> bool:
    """Whether a verbless clause is a noun phrase and nothing more."""
    if not v.AFTERTHOUGHTS.isdisjoint(said[:1]) or (last is None and not v.REMARKS.isdisjoint(said[:2])):
        return False
    mention = read_mention(said, lexicon)
    return mention.plain or (last is not None and not mention.foreign and mention.names_a_card)


def _add(draft: _Draft, drafts: list[_Draft], topic: list[str], repairing: bool, lexicon: Lexicon) -> None:
    """Take in a clause with a verb, which may mend or lean on the one before."""
    last = drafts[-1] if drafts else None
    if last or topic:
        mention = read_mention(draft.tokens, lexicon)
        earlier = last.tokens if last and read_mention(last.tokens, lexicon).names_a_card else topic
        if earlier and not mention.foreign:
            if mention.other or (mention.every and last and not last.wanted):
                draft.tokens = [*draft.tokens, "not", *earlier]
            elif not mention.names_a_card and (mention.refers or repairing or not (last and last.wording)):
                draft.tokens = earlier
    # "I'm done with the chart, you can close it" is one command, so that a correction replaces all of it.
    restated = last and last.wording and draft.wording and last.wording.verbs[:1] == draft.wording.verbs[:1]
    if last and restated and draft.tokens is last.tokens:
        repairing = True
    if last and (repairing or last.wording is None or _is_false_start(last, draft)):
        drafts.pop()
    drafts.append(draft)


def _is_false_start(first: _Draft, then: _Draft) -> bool:
    """A verb with no object that the next clause says again in full: "clear, erm. Everything off the screen"."""
    if first.tokens or not first.wording or not then.wording:
        return False
    return first.wording == then.wording or not set(first.wording.verbs).isdisjoint(then.wording.verbs)


def _exclude_kept(drafts: list[_Draft]) -> None:
    """Make "close everything but keep the video" spare the video."""
    if len(drafts) > 1 and _sweeps(drafts[-2].tokens):
        drafts[-2].tokens += ["not", *drafts[-1].tokens]


def _extend(clause: _Clause, drafts: list[_Draft], repairing: bool, listing: bool, lexicon: Lexicon) -> None:
    """Take in a noun phrase that has no verb of its own."""
    tokens = clause.lead
    if not drafts:
        drafts.append(_Draft(None, tokens))
        return
    last = drafts[-1]
    before, now = read_mention(last.tokens, lexicon), read_mention(tokens, lexicon)
    if v.EXCEPTIONS.intersection(tokens[:1]) or (before.excluded and "except" not in last.tokens and not listing):
        last.tokens = [*last.tokens, v.COMMA, *tokens]
    elif repairing or (not last.wanted and ("just" in tokens or "instead" in tokens)):
        # "the first chart, no, the second" still counts charts.
        kinds = [word for word in before.stems if word in KIND_WORDS] if now.place is not None and not now.stems else []
        spared = ["not", *last.tokens] if now.other and before.names_a_card else []
        last.tokens, last.wanted = [*tokens, *kinds, *spared], True
    elif before.excluded or not before.refers:
        last.tokens = [*last.tokens, "and", *tokens] if before.excluded else [*last.tokens, *tokens]
    elif listing:
        drafts.append(_Draft(last.wording, tokens, last.wanted))
    else:
        last.tokens = [*last.tokens, *tokens]


def _command(draft: _Draft, lexicon: Lexicon) -> Command:
    wording, tokens = draft.wording, draft.tokens
    if wording and "seek" in wording.verbs:
        tokens = _without_times(tokens)
    detailed = wording is not None and wording.detailed
    if wording and wording.particles and not detailed:
        # "turn the sound off on the video": what is left of the verb's own phrase is no part of the object.
        while tokens[1:] and (tokens[0] in v.PREPOSITIONS or (tokens[0] in v.DEFINITE and tokens[1] in v.PREPOSITIONS)):
            tokens = tokens[1:]
    return Command(wording, read_mention(tokens, lexicon, detailed=detailed))


def _without_times(tokens: list[str]) -> list[str]:
    """The tokens of a seek, less "back", "to 4:12" and "the next thirty seconds"."""
    timed = [token in _TIMING or (token[0].isdigit() and token not in v.PLACES) for token in tokens]
    for at, token in enumerate(tokens[:-1]):
        timed[at] |= token in ("next", "last") and timed[at + 1] and tokens[at + 1] not in v.ONE
    return [token for token, is_time in zip(tokens, timed, strict=True) if not is_time]
