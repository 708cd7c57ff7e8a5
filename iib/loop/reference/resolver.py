"""The dialogue game around a screen command: who is meant, what was asked, and what waits for a yes."""

from msgspec import Struct

from iib.loop.reference import vocabulary
from iib.loop.reference.bounds import ReferenceBounds
from iib.loop.reference.commands import Command, Reading, read_commands
from iib.loop.reference.decisions import Ask, Decision, Declined, Do, Hold, Missing, Stale
from iib.loop.reference.lexicon import Lexicon, lexicon_of
from iib.loop.reference.matching import Cards, alike, best_named, fit, fully_named, in_state, only_a_kind
from iib.loop.reference.mentions import Mention, read_description
from iib.loop.reference.replies import Reply, read_reply
from iib.loop.reference.wordings import WORDINGS, Wording
from iib.protocol.screen import BROWSING, CUE, DESTRUCTIVE, PAGE, REMOVING, WORKSPACE, Entry

_SHOW = WORDINGS["show"][-1]
_REMEMBERED_CARDS = 16


class Held(Struct):
    """Destructive acts that wait for a yes."""

    acts: tuple[Hold, ...]
    t: int
    unrelated: int = 0


class Exchange(Struct):
    """The last command, which an answer, a correction or a bare name carries on."""

    wording: Wording | None
    t: int
    screen: Cards  # as it was when the visitor spoke
    targets: Cards = ()
    offered: Cards = ()  # the candidates of the last question
    asking: bool = False  # that question is still open
    unrelated: int = 0


class Resolver:
    """Turns utterances into decisions. A subclass can replace any one public step."""

    def __init__(self, bounds: ReferenceBounds) -> None:
        self.bounds = bounds
        self.held: Held | None = None
        self.lapsed: Held | None = None
        self.last: Exchange | None = None
        self.focus: tuple[str, ...] = ()  # what "it" means
        self.newest: tuple[str, ...] = ()
        self.vanished: Cards = ()
        self._seen: Cards = ()
        self._spoke_since_newest = True

    def noticed(self, card_id: str) -> None:
        """A card has just been put on screen. Cards that arrive between the same two utterances share the focus."""
        earlier = () if self._spoke_since_newest else self.newest
        self.focus = self.newest = tuple(dict.fromkeys((*earlier, card_id)))
        self._spoke_since_newest = False
        if self.last and not self.last.asking:
            self.last.offered = ()

    def resolve(self, text: str, catalog: tuple[Entry, ...], t: int) -> tuple[Decision, ...]:
        """What to do about an utterance at `t` ms. Nothing means that it is no screen command."""
        self._remember(catalog)
        screen = self.addressable(catalog)
        lexicon = lexicon_of(screen + self.vanished)
        tokens = lexicon.tokens(text)
        if not any(map(str.isalnum, "".join(tokens))):
            return ()
        self._spoke_since_newest = True
        self._expire(t)
        reading = read_commands(tokens, lexicon)
        decisions = self._answer_hold(text, tokens, reading, screen) or self._follow(
            text, tokens, reading, lexicon, screen, t
        )
        if holds := tuple(decision for decision in decisions if isinstance(decision, Hold)):
            self.held, self.lapsed = Held(holds, t), None
        elif self.held and any(isinstance(decision, Ask) for decision in decisions):
            self.held = None  # a yes would now answer the newer question
        else:
            for waiting in (self.held, self.lapsed, None if decisions else self.last):
                if waiting:
                    waiting.unrelated += 1
        return decisions

    # The steps that a policy can replace.

    def addressable(self, catalog: Cards) -> Cards:
        """The cards that can be spoken to: those on screen now."""
        return tuple(entry for entry in catalog if entry.kind != CUE)

    def needs_confirmation(self, verb: str, card: Entry) -> bool:
        return verb in DESTRUCTIVE

    def is_live(self, held: Held, t: int) -> bool:
        return t - held.t <= self.bounds.confirmation_ms and held.unrelated < self.bounds.unrelated_utterances

    def reply(self, text: str) -> Reply:
        return read_reply(text)

    def ambiguous(self, verb: str, candidates: Cards) -> Ask | Entry:
        """What to do when unsure: a question, or else the card to act on."""
        return Ask(verb, candidates)

    def select(self, mention: Mention, cards: Cards, wording: Wording) -> Cards:
        """Of the cards that fit a mention's words, those that it means. Corrections come before ordinals."""
        if mention.other or mention.excluded:
            cards = self.by_correction(mention, cards)
        if mention.place is not None or mention.step or mention.trait:
            return self.by_position(mention, cards)
        return cards if mention.other or mention.excluded else self.by_context(mention, cards, wording)

    def by_correction(self, mention: Mention, cards: Cards) -> Cards:
        """For "the other one" and "not that one": the rivals of the card that is turned down."""
        excluded = mention.excluded
        if excluded and excluded.names_a_card:
            refused = self._spared(excluded, cards)
        else:
            refused = (self.last and self.last.targets) or tuple(card for card in cards if card.id in self.focus)
        others = tuple(card for card in cards if all(card.id != each.id for each in refused))
        if mention.several or mention.stems:
            return others
        rivals = self._offered(others) or tuple(card for card in others if any(alike(card, each) for each in refused))
        return rivals or others

    def by_position(self, mention: Mention, cards: Cards) -> Cards:
        """For "the second one", "the paused one", "the one after that"."""
        if mention.trait == "newest":
            return tuple(card for card in cards if card.id in self.newest) or cards[-1:]
        counted = self.last.offered if self.last and self.last.offered and not mention.stems else cards
        if mention.place is not None and mention.place >= len(counted):
            counted = cards
        if mention.trait == "middle":
            return counted[(len(counted) - 1) // 2 : len(counted) // 2 + 1]
        if mention.trait:
            cards = counted = tuple(card for card in counted if in_state(mention.trait, card)) or counted
        if mention.step:
            anchors = [card.id for card in self._spared(mention.anchor, counted)] if mention.anchor else self.focus
            places = [at + mention.step for at, card in enumerate(counted) if card.id in anchors]
            return tuple(counted[at] for at in places if 0 <= at < len(counted))
        if mention.place is None:
            return cards
        row = counted if mention.place >= 0 else counted[::-1]
        start = mention.place if mention.place >= 0 else -1 - mention.place
        return row[start : start + mention.count]

    def by_context(self, mention: Mention, cards: Cards, wording: Wording) -> Cards:
        """Narrow by the open question, or for "it" and "that chart" by the card in focus."""
        able = tuple(card for card in cards if _verb_for(wording, card))
        if self.last and (self.last.asking or mention.count > 1) and (offered := self._offered(able)):
            return offered
        if mention.every and mention.count == 1:
            return cards
        if mention.pointing or not mention.stems:
            focused = tuple(card for card in able if card.id in self.focus)
            if len(focused) > mention.several:
                return focused
        return cards

    # Memory.

    def _remember(self, catalog: Cards) -> None:
        if catalog != self._seen:
            here = {entry.id for entry in catalog}
            gone = tuple(entry for entry in self.vanished + self._seen if entry.id not in here)
            self.vanished, self._seen = gone[-_REMEMBERED_CARDS:], catalog

    def _expire(self, t: int) -> None:
        if self.held and not self.is_live(self.held, t):
            self.held, self.lapsed = None, self.held
        if self.lapsed and self.lapsed.unrelated >= self.bounds.stale_utterances:
            self.lapsed = None
        last = self.last
        if last and (t - last.t > self.bounds.follow_up_ms or last.unrelated >= self.bounds.unrelated_utterances):
            self.last = None

    def _offered(self, cards: Cards) -> Cards:
        offered = {card.id for card in self.last.offered} if self.last else ()
        return tuple(card for card in cards if card.id in offered)

    def _spared(self, mention: Mention, cards: Cards) -> Cards:
        """The cards meant by the inner phrase of "not the sales one" or "after the video"."""
        if mention.stems:
            named = best_named(mention.stems, cards)
            cards = tuple(card for card in cards if card in named or _has_own_word(mention, card, cards))
        return self.by_position(mention, cards) if mention.place is not None or mention.trait else cards

    # Answers to a hold.

    def _answer_hold(self, text: str, tokens: list[str], reading: Reading, screen: Cards) -> tuple[Decision, ...]:
        held = self.held
        if not held and not self.lapsed:
            return ()
        reply = self.reply(text)
        if not held:
            if reply == "yes" and not (self.last and self.last.asking) and "?" not in text:
                self.lapsed = None
                return (Stale(),)
            return ()
        # Once the talk has moved on, "okay" is a nod at whatever was said last.
        if (
            reply == "yes"
            or (not held.unrelated and reply == "assent")
            or self._repeats(held, text, tokens, reading, screen)
        ):
            self.held = None
            cards = {card.id: card for card in screen}
            return tuple(
                Do(act.verb, act.target)
                if act.target in cards and act.verb in cards[act.target].verbs
                else Missing(act.verb, None, cards.get(act.target))
                for act in held.acts
            )
        if reply == "no" or reading.cancelling:
            self.held, self.lapsed = None, held
            if not reading.commands and vocabulary.QUESTIONS.isdisjoint(tokens):
                self.last = None
                return (Declined(),)
        return ()

    def _repeats(self, held: Held, text: str, tokens: list[str], reading: Reading, screen: Cards) -> bool:
        """Whether the reply is "yes, delete it": the held verb again, of the held card, amid nothing but assent."""
        if len(reading.commands) != 1 or len(held.acts) != 1 or "?" in text:
            return False
        wording, mention, (act,) = reading.commands[0].wording, reading.commands[0].mention, held.acts
        card = next((card for card in screen if card.id == act.target), None)
        if not wording or not card or _verb_for(wording, card, sweeping=True) != act.verb:
            return False
        if mention.other or mention.excluded or mention.place is not None or mention.trait or mention.step:
            return False
        if mention.foreign or mention.unknown or (mention.stems and card not in best_named(mention.stems, screen)):
            return False
        verb_at = next((at for at, token in enumerate(tokens) if wording in WORDINGS.get(token, ())), None)
        if verb_at is None or not _DOUBT.isdisjoint(tokens[verb_at:]):
            return False
        before = " ".join(token for token in tokens[:verb_at] if token not in ("just", "lets"))
        if mention.stems or held.unrelated:
            # The same command twice may be an echo, or a visitor who never heard the question.
            return self.reply(before) in ("yes", "assent")
        return self.reply(f"yes {before}") == "yes"

    # Commands.

    def _follow(
        self, text: str, tokens: list[str], reading: Reading, lexicon: Lexicon, screen: Cards, t: int
    ) -> tuple[Decision, ...]:
        decisions: list[Decision] = []
        for command in reading.commands:
            decisions += self._command(command, reading.correcting, screen, t)
        last = self.last
        if decisions or not last or not last.asking or not last.wording:
            return tuple(dict.fromkeys(decisions))
        reply = self.reply(text)
        if len(last.offered) == 1 and reply in ("yes", "assent"):
            return self._act(last.wording, last.offered, Mention(), screen, t)
        if reading.cancelling and not reading.commands:
            self.last = None
            return (Declined(),)
        description = read_description(tokens, lexicon)
        if description is None or any(command.wording for command in reading.commands):
            return ()
        cards = self._offered(screen)
        cards = best_named(description.stems, cards) or cards
        return self._act(last.wording, self.select(description, cards, last.wording) or cards, description, screen, t)

    def _command(self, command: Command, correcting: bool, screen: Cards, t: int) -> tuple[Decision, ...]:
        mention, last = command.mention, self.last
        if mention.foreign:
            return ()
        wording = self._wording(command, correcting)
        if wording is None:
            return self._ask_what(mention, screen, t) if command.wording is None else ()
        if not self._says_enough(wording, mention, screen):
            return ()
        workspace = next((card for card in screen if card.id == WORKSPACE), None)
        cards = tuple(card for card in screen if card is not workspace)
        if _means_everything(mention, wording, screen, bool(last and last.asking)):
            if (
                workspace
                and not mention.excluded
                and not mention.other
                and _verb_for(wording, workspace, sweeping=True)
            ):
                return self._act(wording, (workspace,), Mention(), screen, t)
            mention = Mention(several=True, every=True, other=mention.other, excluded=mention.excluded)
        elif not mention.names_a_card and workspace and wording.verbs[0] in workspace.verbs:
            focused = any(card.id in self.focus and _verb_for(wording, card) for card in cards)
            return self._act(
                wording, self.select(mention, cards, wording) if focused else (workspace,), mention, screen, t
            )
        if correcting and last and mention.place is not None:
            # The visitor is counting the screen that they spoke about, before the wrong card left it.
            cards = tuple(card for card in last.screen if card.id != WORKSPACE)
        if mention.stems:
            named = best_named(mention.stems, cards)
            whole = fully_named(mention.stems, cards)
            if not named or (not whole and fully_named(mention.stems, self.vanished)):
                return self._missing(wording, mention, None)
            if mention.unknown and only_a_kind(mention, named):
                return self._missing(wording, mention, None)
            if not whole:
                return () if wording.everyday else self._act(wording, named, mention, screen, t, sure=False)
            counting = mention.place is not None or mention.several or mention.other or mention.step
            cards = (
                whole
                if counting and (len(named) == 1 or only_a_kind(mention, named)) and not _is_one_name(mention, named)
                else named
            )
        elif mention.unknown:
            return (
                ()
                if wording.everyday
                else self._act(wording, self._offered(cards) or cards, mention, screen, t, sure=False)
            )
        return self._act(wording, self.select(mention, cards, wording), mention, screen, t)

    def _wording(self, command: Command, correcting: bool) -> Wording | None:
        """The command's own wording, or the last one when it has no verb."""
        wording, last = command.wording, self.last
        if wording and wording.verbs:
            answering = wording.needs == "name" and last and last.asking and wording.verbs == _SHOW.verbs
            return last.wording if answering and last else wording
        carried = last.wording if last else None
        if wording:  # "go back to the first one" never means to close it
            return carried if carried and REMOVING.isdisjoint(carried.verbs) else _SHOW
        if not carried or not last or not command.mention.names_a_card:
            return None
        mention = command.mention
        marked = mention.definite or mention.generic or mention.excluded or correcting or not last.unrelated
        return Wording(carried.verbs) if marked else None

    def _says_enough(self, wording: Wording, mention: Mention, screen: Cards) -> bool:
        if wording.needs == "name":
            return (
                mention.names_a_card
                and not mention.unknown
                and (mention.definite or wording.verbs != _SHOW.verbs or not mention.stems)
            )
        if mention.refers or wording.needs == "nothing":
            return True
        return wording.needs == "focus" and any(card.id in self.focus and _verb_for(wording, card) for card in screen)

    def _ask_what(self, mention: Mention, screen: Cards, t: int) -> tuple[Decision, ...]:
        """A card's full name and nothing else, with no verb to carry over."""
        cards = fully_named(mention.stems, screen)
        if len(mention.stems) < 2 or not mention.definite or mention.excluded or len(cards) != 1:
            return ()
        self.focus, self.last = (cards[0].id,), Exchange(None, t, screen)
        return (Ask(None, cards),)

    def _missing(self, wording: Wording, mention: Mention, card: Entry | None) -> tuple[Decision, ...]:
        vanished = mention.stems and not mention.unknown and fully_named(mention.stems, self.vanished)
        if wording.everyday and (
            wording.verbs == _SHOW.verbs or not (vanished or (card and wording.needs == "nothing"))
        ):
            return ()
        if card and card.kind == PAGE:
            return ()
        return (Missing(_usual_verb(wording), " ".join(mention.said) or None, card),)

    def _act(
        self, wording: Wording, cards: Cards, mention: Mention, screen: Cards, t: int, *, sure: bool = True
    ) -> tuple[Decision, ...]:
        """Decide on the cards that a command means, and remember it."""
        here = {card.id: card for card in screen}
        cards = tuple(here[card.id] for card in cards if card.id in here)
        verbs = {card.id: verb for card in cards if (verb := _verb_for(wording, card, sweeping=True))}
        able = tuple(card for card in cards if card.id in verbs)
        if not able:
            if not mention.refers and not wording.particles and not screen[1:] and not cards:
                return ()
            return self._missing(
                wording, mention, cards[0] if cards and (mention.names_a_card or len(cards) == 1) else None
            )
        several = mention.several and sure and (mention.count == 1 or mention.count == len(able))
        several &= not _is_one_name(mention, able) or mention.every
        if len(able) > 1 and not several:
            if not mention.names_a_card:
                able = tuple(card for card in able if verbs[card.id] == wording.verbs[0]) or able
            able = tuple(card for card in able if not in_state(verbs[card.id], card)) or able
        last = self.last
        if not sure or (len(able) > 1 and not several):
            choice = self.ambiguous(verbs[able[0].id], able)
            if isinstance(choice, Ask):
                self.last = Exchange(wording, t, screen, offered=choice.candidates, asking=True)
                return (choice,)
            able = (choice,)
        offered = last.offered if last and self._offered(able) else ()
        self.last = Exchange(wording, t, screen, able, offered)
        self.focus = tuple(card.id for card in able)
        if self.held and any(act.target in self.focus for act in self.held.acts):
            self.held = None  # the visitor has asked for something else to be done with it
        return tuple(
            (Hold if self.needs_confirmation(verbs[card.id], card) else Do)(verbs[card.id], card.id) for card in able
        )


_DOUBT = (
    vocabulary.REPAIRS
    | vocabulary.NEGATIONS
    | vocabulary.SUPPOSING
    | vocabulary.QUESTIONS
    | vocabulary.KEEPING
    | {"but", "or", "maybe", "perhaps", "probably", "i guess", "i think", "instead"}
)


def _verb_for(wording: Wording, card: Entry, *, sweeping: bool = False) -> str | None:
    """The card's verb that a wording asks for. To close everything is to clear the workspace."""
    verbs = wording.verbs
    if sweeping and card.id == WORKSPACE and not REMOVING.isdisjoint(verbs):
        verbs = (*verbs, "clear")
    return next((verb for verb in verbs if verb in card.verbs and not (card.kind == PAGE and verb in BROWSING)), None)


def _usual_verb(wording: Wording) -> str:
    return next((verb for verb in wording.verbs if verb in _USUAL), wording.verbs[0])


_USUAL = frozenset({"close", "delete", "clear", "expand", "fold", "play", "pause", "seek"})


def _means_everything(mention: Mention, wording: Wording, screen: Cards, asking: bool) -> bool:
    if not mention.stems:
        return mention.every and mention.count == 1 and not asking
    named = best_named(mention.stems, (*screen, _ANY_WORKSPACE))
    return (
        bool(named)
        and not mention.unknown
        and all(card.id == WORKSPACE for card in named)
        and fit(mention.stems, named[0])[0] == len(mention.stems)
    )


_ANY_WORKSPACE = Entry(WORKSPACE, "", WORKSPACE)


def _is_one_name(mention: Mention, cards: Cards) -> bool:
    """Whether a plural is one card's own name, as "notes" is for "Trip notes"."""
    plural = mention.said[-1].rpartition(" ")[2] if mention.said else ""
    return mention.several and any(plural in card.label.lower().split() for card in cards) and not mention.every


def _has_own_word(mention: Mention, card: Entry, cards: Cards) -> bool:
    """Whether a word of the mention names this card alone, as in "except the video and the notes"."""
    return any(fully_named((word,), cards) == (card,) for word in mention.stems)
