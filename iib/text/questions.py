"""Whether the agent asks the visitor to choose, confirm or supply something."""

import re
from functools import cache

from iib.text.folding import fold, plain_words
from iib.text.sentences import sentences

_COURTESY = r"""
    \b(?:any|some)\s?thing\s(?:else|more|further)\b(?!.*\b(?:instead|or)\b) | \bwhat\s(?:else|more|next)\b | \bwhats\snext\b
    | \b(?:any|have|need)\s(?:other|more|further|additional)\s(?:questions?|help|assistance|requests?|concerns?|things?)\b
    | \bany\squestions\b | \b(?:help|assist)\s(?:you\s)?(?:any\s)?(?:further|more)\b | \b(?:further|more)\s(?:help|assist)
    | \b(?:how|what)\s(?:else\s)?(?:can|may|could)\si\s(?:help|assist|do\sfor|be\sof)
    | \b(?:is|will|would|was)\s(?:that|this)\s(?:be\s)?(?:all|everything|it)(?:\sfor\s\w+|\stoday|\sthen)?$
    | \b(?:does|did)\sthat\s(?:help|answer|make\ssense) | \bhow\sare\syou\b | \bhows\s(?:it\sgoing|your\sday)
    | \bif\syou\s(?:need|have)\s(?:any|help|questions)
"""
_REQUEST = r"""
    (?<!\bi\s)(?<!\bto\s)(?<!cant\s)\b(?:please|kindly)\s(?:\w+\s)?
        (?:tell|confirm|choose|pick|select|specify|provide|say|give|share|clarify|state|spell|repeat|verify|name|review)\b
    | (?<!you\s)(?<!didnt\s)(?<!not\s)(?<!doesnt\s)(?<!wont\s)\b(?:tell\sme|remind\sme)\b
    | \blet\sme\sknow\s(?:which|what|who|where|how|whether|your|the|if\s(?:you\s(?:want|would\slike|meant?|wish)|youd|that|this|i\sshould))
    | \b(?:i|ill|i\swill|we|well)\s(?:just\s|still\s|also\s|first\s)?need\s(?:your|you\sto\s(?:confirm|choose|pick|say|tell)|to\sknow|a\syes)\b
    | \bsay\s(?:yes|confirm|the\sword|which)\b
    | ^(?:just\s)?(?:confirm|choose|pick|specify|give\sme\s(?:your|the))\b
"""
_LEAD = r"(?:(?:and|so|but|or|ok|okay|sure|sorry|well|now|then|alright|right|great|um|uh|hmm|just|to\s(?:confirm|check|be\ssure))\s)*"
_UNPUNCTUATED = rf"""
    \b(?:(?:shall|should|may)\s(?:i|we)|(?:do|did|would|could|can|will|are|were)\syou)\b
    | ^{_LEAD}(?:
        which\b(?!\s(?:means|is\swhy)) | (?:what|how)\sabout\b | whats\s(?!more|new|left|on\sscreen) | want\sme\b | you\s(?:mean|sure)\b
        | (?:what|when|where|who|why|how)\s(?:(?!i\b|you\b|it\b|the\b|we\b|that\b|this\b|a\b)\w+\s)?(?:is|are|was|do|does|did|would|should|will|can)\b
        | how\s(?:many|much|long)\b
        | (?:is|are|was|does|did|can|could|would|will|have|has)\s(?:i|it|that|this|there|these|those|you|your|the)\b
            (?!\s(?:work|help)\sfor\sme)
    )
    | \b(?:want\sme\sto|which\s(?:one|ones|of)\b|is\sthat\s(?:right|correct|ok|okay|alright)|yes\sor\sno)
"""


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE)


def _asks(sentence: str) -> bool:
    if '"' in sentence:
        # A question that is read off a page is not the agent's own.
        sentence = re.sub(r'\b(?:says|reads|asks|titled|called)\b[ ,:]*"[^"]*"', "", sentence)
    line = " ".join(plain_words(sentence))
    if courtesy := _pattern(_COURTESY).search(line[-400:]):
        # Without punctuation, a real question may come before the courtesy in the same breath.
        before = line[: len(line) - len(courtesy.string) + courtesy.start()].split()[:-5]
        return bool(_pattern(_UNPUNCTUATED).search(" ".join(before)))
    if re.search(r"\?(?!\w)", sentence):
        return bool(line)
    return bool(_pattern(_REQUEST).search(line) or _pattern(_UNPUNCTUATED).search(line))


def asks(text: str) -> bool:
    """Whether any sentence is a question or a request for an answer. "Anything else?" is neither."""
    return any(_asks(fold(sentence)) for _, sentence in sentences(text))
