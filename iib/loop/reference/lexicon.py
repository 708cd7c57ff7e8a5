"""The words that one screen adds to the language: its cards' names and verbs."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from iib.loop.reference.spelling import sound, spell, stem
from iib.loop.reference.vocabulary import COMMA, DEFINITE, FILLERS, FUNCTION_WORDS, KIND_NAMES, PLACES, STOP, TRAITS
from iib.loop.reference.wordings import WORDINGS, own_wordings
from iib.protocol.screen import Entry

KIND_WORDS = frozenset(stem(name) for names in KIND_NAMES.values() for name in names)

# A stop or a colon inside a number is no break, nor is a hyphen inside a word.
_BREAK = re.compile(r"([.?!;]+(?!\w)|[,:](?!\d)|[—–…]|--| - )")
_CUT_OFF = re.compile(r"\b[^\W\d]+- ")  # "the ta- the table"
_ENDINGS = ("al", "ly", "ing", "ed", "er", "d", "n", "an", "ian", "y")
_Phrases = dict[str, tuple[tuple[str, ...], ...]]


def _by_first_word(listed: Iterable[str]) -> _Phrases:
    table: _Phrases = {}
    for phrase in sorted({tuple(phrase.split()) for phrase in listed if " " in phrase}, key=len, reverse=True):
        table[phrase[0]] = (*table.get(phrase[0], ()), phrase)
    return table


_PARTICLES = {word for wordings in WORDINGS.values() for each in wordings for slot in each.particles for word in slot}
_COMMON_PHRASES = _by_first_word((*FUNCTION_WORDS, *WORDINGS, *_PARTICLES))


class Names(Struct, frozen=True):
    """What one card answers to, as stems."""

    whole: frozenset[tuple[str, ...]]  # its label and aliases
    own: frozenset[str]  # their words, and its kind
    borrowed: frozenset[str]  # other words for its kind
    spoken: tuple[str, ...]  # runs of words that must not be taken apart


def content(words: Iterable[str]) -> tuple[str, ...]:
    """The stems of the words that tell one name from another."""
    return tuple(
        stem(word) for word in words if word not in FUNCTION_WORDS or word in PLACES or word in TRAITS or word.isdigit()
    )


@lru_cache(maxsize=1024)
def _names(label: str, aliases: tuple[str, ...], kind: str) -> Names:
    spelt = [name[name[0] in DEFINITE :] for name in map(spell, (label, *aliases)) if name]
    # "First Steps" and "Stop the Rain" hold an ordinal and a verb, so a name, or the start of one, is a single token.
    spoken = tuple(
        " ".join(name[:length])
        for name in spelt
        for length in range(2, len(name) + 1)
        if length == len(name) or name[length - 1] not in FUNCTION_WORDS
    )
    own = frozenset(stem(word) for name in (*spelt, spell(kind.replace("_", " "))) for word in name)
    kinds = [names for names in KIND_NAMES.values() if kind in names]
    borrowed = frozenset(stem(name) for names in kinds for name in names)
    return Names(frozenset(content(name) or tuple(map(stem, name)) for name in spelt), own, borrowed, spoken)


def names_of(entry: Entry) -> Names:
    return _names(entry.label, entry.aliases, entry.kind)


class Lexicon:
    def __init__(self, entries: tuple[Entry, ...]) -> None:
        names = [names_of(entry) for entry in entries]
        self.titles = frozenset(phrase for each in names for phrase in each.spoken)
        self.stems = frozenset(word for each in names for word in each.own)
        self.wordings = dict(WORDINGS)
        own = [
            form for verb in sorted({verb for entry in entries for verb in entry.verbs}) for form in own_wordings(verb)
        ]
        for head, wording in sorted(own, key=lambda form: len(form[1].particles)):
            self.wordings[head] = (wording, *self.wordings.get(head, ()))
        self._phrases = dict(_COMMON_PHRASES)
        for first, phrases in _by_first_word((*self.titles, *(head for head, _ in own))).items():
            self._phrases[first] = tuple(sorted((*phrases, *self._phrases.get(first, ())), key=len, reverse=True))

    def tokens(self, text: str) -> list[str]:
        """The words of `text` without fillers or stutters, each known phrase as one token, the longest first."""
        words: list[str] = []
        for index, part in enumerate(_BREAK.split(_CUT_OFF.sub("", text) if "- " in text else text)):
            if index % 2:
                words.append(STOP if part[0] in ".?!;" and not part.startswith("..") else COMMA)
                continue
            for word in spell(part):
                if word in FILLERS:
                    if words and words[-1] == COMMA:
                        words.pop()
                elif not words or word != words[-1]:
                    words.append(word)
                    if len(words) > 3 and word == words[-3] and words[-2] == words[-4]:
                        del words[-2:]
        tokens = []
        at = 0
        while at < len(words):
            token, length = words[at], 1
            for phrase in self._phrases.get(token, ()):
                if tuple(words[at : at + len(phrase)]) == phrase:
                    token, length = " ".join(phrase), len(phrase)
                    break
            if token not in FILLERS:
                tokens.append(token)
            at += length
        return tokens

    def name_stems(self, token: str) -> tuple[str, ...]:
        """The stems by which a token names a card or a kind of card; none if it does not."""
        if token in self.titles:
            return content(token.split()) or tuple(map(stem, token.split()))
        word = stem(token)
        return (word,) if word in self.stems or word in KIND_WORDS else ()

    def misheard(self, token: str) -> tuple[str, ...]:
        """The stems that an unknown word may be: another form of one, two run together, or one that sounds the same."""
        word = stem(token)
        return self._variants.get(word) or self._variants.get(sound(word), ())

    @cached_property
    def _variants(self) -> dict[str, tuple[str, ...]]:
        known = sorted(self.stems - FUNCTION_WORDS)
        variants: dict[str, tuple[str, ...]] = {}
        for title in sorted(self.titles):
            variants[stem(title.replace(" ", ""))] = self.name_stems(title)
        for word in known:
            for ending in _ENDINGS:
                shorter = word.removesuffix(ending)
                variants |= {form: (word,) for form in (word + ending, shorter) if len(shorter) > 3}
        return variants | {sound(word): (word,) for word in known}


@lru_cache(maxsize=256)
def lexicon_of(entries: tuple[Entry, ...]) -> Lexicon:
    return Lexicon(entries)
