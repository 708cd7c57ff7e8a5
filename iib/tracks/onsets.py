"""When a character of an utterance was spoken."""

from bisect import bisect_right
from itertools import accumulate

from iib.recording.events import Word
from iib.suite.rubric import TimelineBounds
from iib.text.folding import plain_words, squeezed


def usable(words: tuple[Word, ...], text: str, start: int, end: int, bounds: TimelineBounds) -> bool:
    """Whether timed words run in order, lie within their utterance, and are the words of its text."""
    latest = start - bounds.word_slack_ms
    for word in words:
        if not latest <= word.t <= word.end:
            return False
        latest = word.t
    # Words that all start together, or end long after the utterance, were timed on another scale.
    if words[-1].end > end + bounds.word_slack_ms or (len(words) > 1 and words[0].t == latest):
        return False
    spelt = " ".join([word.w for word in words])
    if spelt == text or squeezed(spelt) == squeezed(text):
        return True
    spoken, written = plain_words(spelt), plain_words(text)
    shared = sum(map(set(written).__contains__, spoken))
    return shared > 0 and shared >= bounds.word_match * min(len(spoken), len(written))


def timed_onset(words: tuple[Word, ...], text: str, index: int) -> int:
    """The start of the timed word that stands for the text's character at `index`."""
    if index == 0:
        return words[0].t
    pieces = [squeezed(word.w) for word in words]
    before = squeezed(text[:index])
    if b"".join(pieces).startswith(before):
        at = bisect_right(list(accumulate(map(len, pieces))), len(before))
        return words[at].t if at < len(words) else words[-1].end
    return _aligned_onset(words, text, index)


def _aligned_onset(words: tuple[Word, ...], text: str, index: int) -> int:
    """For words that differ from the text, as "forty two" does from "42"."""
    from difflib import SequenceMatcher

    spoken = [(part, word.t) for word in words for part in plain_words(word.w)]
    wanted = len(plain_words(text[:index]))
    matcher = SequenceMatcher(None, plain_words(text), [part for part, _ in spoken])
    for _, first, last, spoken_first, spoken_last in matcher.get_opcodes():
        if first <= wanted < last:
            at = spoken_first + (wanted - first) * (spoken_last - spoken_first) // (last - first)
            if at < len(spoken):
                return spoken[at][1]
    return words[-1].end
