"""Folding away what a listener cannot hear: case, accents and the shape of punctuation."""

import re
import unicodedata
from functools import lru_cache

_SAME_AS = {
    **dict.fromkeys("‘’‚‛ʼʻ′´`\x92", "'"),
    **dict.fromkeys("“”„«»「」", '"'),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("–—―", " - "),
    **dict.fromkeys("。।", "."),
    **dict(zip("øłđðıħ؟、،٪", "olddih?,,%", strict=True)),
    **{"æ": "ae", "œ": "oe", "þ": "th", "°": " degrees ", "½": " and a half ", "™": " "},
}
# Accents, and the optional vowel points of Hebrew and Arabic. In other scripts a mark is part of the spelling.
_ACCENTS = (range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x660))
# Words are not spaced in these scripts (Korean attaches its particles), so each character counts as one.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen", "₹": "rupees"}

_LOWER = bytes(range(256)).lower()
_SPACED = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in _LOWER)
_NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    if character in _SAME_AS or character in CURRENCIES:
        return _SAME_AS.get(character, character)
    category = unicodedata.category(character)
    if category == "Cf" or any(ord(character) in accents for accents in _ACCENTS):
        return " " if character == "\u200b" else ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if unicodedata.name(character, "").removeprefix("HALFWIDTH ").startswith(_UNSPACED):
        return f" {unicodedata.normalize('NFKC', character)} "
    parts = unicodedata.normalize("NFKD", character).casefold()
    if parts != character:
        return "".join(map(_fold_character, parts))
    return character if category[0] in "LM" or character.isascii() else " "


def fold(text: str) -> str:
    """Lower case without accents, in which any punctuation but a currency sign is ASCII."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # An apostrophe or a quotation mark that was decoded with the wrong code page, or not at all.
    text = re.sub(r"(?i)â(?:€|\x80)[™˜\x98\x99]|‚Äô|(?<=[a-z])\ufffd+(?=(?:[stdm]|ve|ll|re)\b)", "'", text)
    text = re.sub(r"â(?:€|\x80).", " ", text)
    text = unicodedata.normalize("NFC", text).lower()
    return re.sub(r"[^\x00-_a-\x7f]", lambda match: _fold_character(match[0]), text)


def plain_words(text: str) -> list[str]:
    """The folded words as they are spelt, numbers included, and without apostrophes: "don't" is "dont"."""
    if not text.isascii():
        text = fold(text)
    return text.encode().translate(_SPACED, b"'`").decode().split()


def without_tags(text: str) -> str:
    """The words that were said, without a transcript's notes on how: "[laughs]", "<break/>"."""
    return re.sub(r"\[[^][]{1,30}]|<[^<>]{1,40}>", " ", text) if "[" in text or "<" in text else text


def squeezed(text: str) -> bytes:
    """The folded letters and digits alone, for ruling a phrase out cheaply."""
    return (text if text.isascii() else fold(text)).encode().translate(_LOWER, _NOT_ALPHANUMERIC)


def vocabulary(spaced: str) -> frozenset[str]:
    """A set of words, or of phrases written with underscores, from a table that is separated by spaces."""
    return frozenset(entry.replace("_", " ") for entry in spaced.split())
