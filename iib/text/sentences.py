"""Where sentences begin and end."""

import re

from iib.text.folding import vocabulary

_CLOSERS = "\"'”’)]»*_」"
_FINAL = tuple(".!?。！？।؟")
_BREAK = re.compile(
    r"""[.!?…।؟。！？\n] (?:
        (?<=\n) \s*
        | (?<=[。！？]) [。！？”」]* \s*
        | (?<![.!?…।؟]{2}) [.!?…।؟]*+ ["'”’)\]»*_]*+ \s+
        | (?<=[a-z]{2}.) (?=[A-Z][a-z ])  # the space was lost where two transcripts were joined
    )""",
    re.VERBOSE,
)
# A name or an example follows these, so their full stop never ends a sentence.
_TITLES = vocabulary("mr mrs ms dr prof mt sr jr vs e.g i.e approx cf rev capt sgt lt")
# These end a sentence only if a word that usually begins one follows.
_ABBREVIATIONS = vocabulary(
    "st ave rd blvd inc ltd co corp etc dept apt ft oz lb lbs min hr hrs ext est "
    "jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues thu thurs fri"
)
_OPENERS = vocabulary(
    "a an the i it its is we you your they he she that this there here do does did would will shall can could "
    "what which who when where how why please let thank thanks sorry anything have are if but so done"
)


def _full_stop_ends(text: str, stop: int, after: int) -> bool:
    before = text[max(stop - 12, 0) : stop].rsplit(None, 1)
    word = before[-1].lstrip("(\"'“").lower() if before else ""
    if word in _TITLES:
        return False
    if word == "no":
        return not text[after].isdigit()
    if word.isdigit() and len(word) <= 2:
        item = stop - len(word)
        return item > 0 and text[item - 1] != "\n"
    if word in _ABBREVIATIONS or (word[-1:].isalpha() and word[-2:-1] in ("", ".")):
        following = re.split(r"\W", text[after : after + 10], maxsplit=1)[0]
        return following.lower() in _OPENERS and (following[0].isupper() or text[:1].islower())
    return True


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence, after the index of its first character. Text without punctuation is one sentence."""
    found = []
    start = len(text) - len(text.lstrip())
    for match in _BREAK.finditer(text, start):
        mark, after = match[0], match.end()
        if after < len(text) and "\n" not in mark:
            if mark[0] == "…" or mark.startswith(".."):
                if text[after].islower():
                    continue
            elif mark[0] == "." and not _full_stop_ends(text, match.start(), after):
                continue
        found.append((start, text[start:after].rstrip()))
        start = after
    if start < len(text):
        found.append((start, text[start:].rstrip()))
    return found


def ends_sentence(text: str) -> bool:
    """Whether the text stops at the end of a sentence, rather than breaking or trailing off."""
    text = text.rstrip().rstrip(_CLOSERS)
    if not text.endswith(_FINAL) or text.endswith(".."):
        return False
    return text[-12:].rsplit(None, 1)[-1].removesuffix(".").lower() not in _TITLES
