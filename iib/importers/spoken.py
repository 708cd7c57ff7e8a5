"""From a log's text to the words that were heard."""

import re
from contextlib import suppress

# Used only where a log gives no length: an unhurried voice.
MS_PER_CHARACTER = 65

# Markup for the voice (<break time="1s"/>), delivery tags ([annoyed]) and a simulator's marks (###STOP###).
_UNSPOKEN = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]{0,200})?/?>|\[[a-z][a-z ,'-]{0,30}\]|###[A-Z-]+###")
_GARBLED = re.compile("â€.|[ÃÂ][\x80-\xbf]")
_LETTER = re.compile(r"\w")


def spoken(text: str | None) -> str | None:
    """None if no word is left."""
    text = _UNSPOKEN.sub(" ", text or "")
    if not text.isascii():
        text = encodable(_GARBLED.sub(_mend, text))
    return " ".join(text.split()) if _LETTER.search(text) else None


def encodable(text: str) -> str:
    """JSON can hold half of a character, which UTF-8 cannot. It becomes a question mark."""
    return text.encode(errors="replace").decode()


def _mend(garbled: re.Match[str]) -> str:
    """A webhook saved through a Windows code page turns "I’ve" into "Iâ€™ve", which would hide a claim."""
    with suppress(UnicodeError):
        return garbled[0].encode("cp1252").decode()
    return garbled[0]


def speaking_ms(text: str | None) -> int:
    return max(300, len(text or "") * MS_PER_CHARACTER)


def heard_part(text: str, share: float) -> str:
    """The whole words in the first `share` of a text."""
    return text if share >= 1 else text[: int(len(text) * share) + 1].rpartition(" ")[0]
