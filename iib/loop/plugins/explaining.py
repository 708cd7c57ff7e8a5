"""Which sentence of a line explains a card."""

import re
from collections.abc import Collection, Sequence

from iib.loop.reference.lexicon import content
from iib.protocol.commands import Card
from iib.text.folding import plain_words
from iib.text.tokens import token_kind
from iib.text.words import mentions_any, words

# Talk about the answer rather than the answer: an opener, the speaker's own plans, a signpost.
_PREAMBLE = re.compile(
    r"""
    ^(?:sure|certainly|absolutely|of\scourse|right|okay|ok|alright|well|so|now|good|great|happy|glad|yes)\b
    | \b(?:i|ill|im|ive|id|let\sme|lets|heres|here\s(?:is|are)|you\sasked)\b
    | ^(?:turning|moving\son|as\sfor|regarding|first\sof\sall|to\s(?:start|begin))\b
    | \b(?:question|answer|story|context|summary|overview|depends)\b
    """,
    re.VERBOSE,
)
_PROMISE = re.compile(r"\b(?:let\sme|lets\s(?:see|look|check)|(?:a|one)\s(?:moment|second|sec)|bear\swith)\b")


def names(card: Card, sentence: str) -> bool:
    """By its label, an alias, or the word that its label leads with."""
    leading = content(words(card.label))[:1]
    return mentions_any(sentence, (card.label, *card.aliases)) or bool(
        leading and leading[0] in content(words(sentence))
    )


def naming_sentence(card: Card, said: Sequence[str], rivals: Collection[Card] = ()) -> int | None:
    """The first sentence that names the card, unless it only announces the one that follows."""
    for index, sentence in enumerate(said):
        if names(card, sentence):
            follows = index + 1 < len(said) and not any(names(rival, said[index + 1]) for rival in rivals)
            return index + 1 if follows and _is_preamble(sentence) else index
    return None


def likeliest_sentence(card: Card, said: Sequence[str], taken: Collection[int]) -> int:
    """For a card that no sentence names: the first with something that the card draws, or with a figure."""
    drawn = set(content(words(f"{card.label} {card.data}")))

    def evidence(index: int) -> tuple[bool, bool, bool]:
        spoken = content(words(said[index]))
        telling = not drawn.isdisjoint(spoken) or _has_figure(said[index])
        return index not in taken, not _PREAMBLE.search(" ".join(plain_words(said[index]))), telling

    return max(range(len(said)), key=evidence)


def is_small_talk(card: Card, said: Sequence[str]) -> bool:
    """Whether a line only fills time, as "One moment" does, so that the explanation is still to come."""
    return all(
        (token_kind(sentence) or _PROMISE.search(" ".join(plain_words(sentence)))) and not names(card, sentence)
        for sentence in said
    )


def _has_figure(sentence: str) -> bool:
    return any(word[0].isdigit() and word != "1" for word in words(sentence))  # "one" is as often a pronoun


def _is_preamble(sentence: str) -> bool:
    return bool(_PREAMBLE.search(" ".join(plain_words(sentence)))) and not _has_figure(sentence)
