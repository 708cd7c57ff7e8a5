"""A destructive act that waits for its yes."""

from msgspec import Struct

from iib.loop.reference import vocabulary as v
from iib.loop.reference.commands import Command
from iib.loop.reference.decisions import Decision, Do, Hold, Missing
from iib.loop.reference.lexicon import Lexicon
from iib.loop.reference.matching import Cards, best_named, verb_for
from iib.loop.reference.replies import read_reply

_OBJECT_WORDS = v.DEFINITE | v.POINTING | v.POINTING_AT_SEVERAL | v.EVERY | v.CARD_NOUNS | {"away", "out", "whole"}


class Held(Struct):
    acts: tuple[Hold, ...]
    t: int
    unrelated: int = 0

    def release(self, screen: Cards) -> tuple[Decision, ...]:
        """The acts, but for those whose card or verb has gone in the meantime."""
        cards = {card.id: card for card in screen}
        return tuple(
            Do(act.verb, act.target)
            if act.target in cards and act.verb in cards[act.target].verbs
            else Missing(act.verb, None, cards.get(act.target))
            for act in self.acts
        )

    def is_urged(self, command: Command, tokens: list[str], lexicon: Lexicon, screen: Cards) -> bool:
        """Whether a reply is "yes, delete it": the held verb again, of the held cards, amid nothing but assent."""
        wording, mention = command.wording, command.mention
        verbs = {act.target: act.verb for act in self.acts}
        cards = tuple(card for card in screen if card.id in verbs)
        # "Close it" and "shut up" are milder than what is held.
        if not wording or wording.everyday or not cards or any(verbs[card.id] not in wording.verbs for card in cards):
            return False
        if any(verb_for(wording, card) != verbs[card.id] for card in cards):
            return False
        if mention.corrects or mention.locates or mention.unknown or mention.foreign:
            return False
        if mention.stems and best_named(mention.stems, screen) != cards:
            return False
        start = next((at for at, token in enumerate(tokens) if wording in lexicon.wordings.get(token, ())), len(tokens))
        end = start + 1
        while end < len(tokens) and (tokens[end] in _OBJECT_WORDS or tokens[end] in mention.said):
            end += 1
        around = " ".join(token for token in tokens[:start] + tokens[end:] if token not in ("just", "lets"))
        if mention.stems or self.unrelated:
            # The same command twice may be an echo, or a visitor who never heard the question.
            return read_reply(around) in ("yes", "assent")
        return read_reply(f"{around} yes") == "yes" and v.QUESTIONS.isdisjoint(tokens)
