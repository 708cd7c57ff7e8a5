"""Reading the reply to "shall I?". A yes must be made of assent from end to end; anything unknown is not one."""

import re
from typing import Literal

from iib.loop.reference.spelling import spell

# "assent" is a yes that could as well be a nod at something else: "okay", "great".
Reply = Literal["yes", "assent", "no", "other"]

_VERY = r"(?:(?:all|very|really|just|quite|so|pretty|totally|absolutely|exactly|perfectly|definitely|certainly|completely|indeed|about|most|entirely|100 percent|also|now) )*"
_THAT = r"(?:that|this|it|everything|all that|all of that|all|those|these|they|(?:the|those|these|that|your) (?:details?|information|info|statement|answer|plan))"
_TO_ME = r"(?: (?:to|for|with|by) (?:me|us))?"
_RIGHT = r"(?:correct|right|true|accurate|confirmed|affirmative|spot on)"
_GOOD = r"(?:good|great|fine|perfect|ok|okay|alright|all right|excellent|wonderful|awesome|fantastic|ideal|cool|nice|lovely|super|terrific|brilliant|splendid|amazing|better|acceptable|a (?:good|great) (?:idea|plan|deal)|a plan|good deal)"
_IS = rf"(?:thats|its|thatll be|thatd be|everythings|(?:{_THAT} )?(?:sounds?|looks?|seems?)(?: like| to be)?|{_THAT} (?:all )?(?:is|are|was|would be|will be|should be))"
_YES_WORD = r"(?:yes+|yeah?|yea|yeh|yah|ya|yep|yup|aye|affirmative|absolutely|definitely|certainly|indeed|of course|for sure|sure thing|you bet|by all means)"

_YES = re.compile(
    rf"""(?:{_YES_WORD}|sure|(?:i )?(?:do )?(?:confirm|approve|agree)(?: it| that| this)?|confirmed|approved|agreed
    |(?:please |you can |you may |lets |just )*(?:go ahead|proceed|go for it|do it|do that|do so|go right ahead)(?: with (?:it|that|this))?
    |please do|make it so|make it happen|im (?:sure|certain|positive)|i am (?:sure|certain|positive)
    |(?:{_IS} |youre |you are )?{_VERY}(?:correct|true|accurate|confirmed|affirmative)|(?:{_IS}|youre|you are) {_VERY}{_RIGHT}{_TO_ME}
    |{_IS} {_VERY}what (?:i|we) (?:want|wanted|need|needed|said|meant|asked for|would like)
    |{_IS} {_VERY}{_GOOD}{_TO_ME}|you(?:ve| have)? got (?:it|that)(?: right)?|exactly|precisely
    |(?:{_THAT} )?(?:(?:will|would|should|does) (?:work|do|suit)|works|suits)(?: me| us)?(?: {_VERY}(?:well|fine|great|perfectly))?{_TO_ME}|thatll (?:do|work)
    |(?:(?:my|the) (?:answer|response)(?: to that)? is|thats|it is|its|that is|that would be|id say|i would say|i say|i said|i vote) (?:an? )?(?:definite |resounding |big |firm )?yes
    )(?: |$)""".replace("\n    ", "")
)
_ASSENT = re.compile(
    rf"(?:{_VERY}(?:{_GOOD}|right){_TO_ME}|okey dokey|okie dokie|why not|go on|very well|thats it|that is it|thats the 1|no problem|id like that|i would like that|id love that|deal)(?: |$)"
)
_NEUTRAL = re.compile(
    r"(?:u+[hm]+|e+r+m?|[oa]+h|h?m+|well|so|and|then|now|please|right now|right away|sir|maam|thanks?(?: you)?(?: (?:very|so) much| a lot)?|cheers"
    r"|i dont mind|i do not mind|i cant wait|dont ask(?: me)?(?: again)?|no (?:changes?|corrections?)(?: needed| necessary)?|no worries"
    r"|i dont need (?:it|them|that|those|any of it)(?: anymore| any more)?|all of it|all of them|i appreciate (?:it|that)|i do|i would|it is|i did|you can|you may)(?: |$)"
)
# A pause before the yes is no objection, though one after it is.
_HESITATION = re.compile(r"(?:(?:wait|hang on|hold on|actually|let me think|u+[hm]+|h?m+|oh) )+")
_NO = re.compile(
    r"\b(?:no|nope|nah|naw|nay|not|dont|never|nevermind|cancel|stop|abort|negative|wrong|incorrect|false|keep|leave|forget|scratch"
    r"|but|instead|rather|except|only|changed?|pass|hold off|later|im (?:good|fine|ok|okay))\b"
)
_UNDECIDED = re.compile(
    r"\b(?:(?:not|dont|do not) (?:really |quite |so |too )?(?:sure|know|certain|understand|remember)|no (?:idea|clue))\b"
)
_QUESTION = re.compile(
    r"(?:(?:also|but first|by the way|hey|just) )?(?:whats?|wheres?|which|who|when|how(?! about)|is|are|does|do (?:they|you know|you have)|will (?:i|it|there|they)"
    r"|(?:(?:can|could|would|will) you (?:please |also )*)?(?:tell me|give me (?:the|their|its)|let me know)|(?:can|could|may) i (?:please |also )*(?:get|have|know) (?:the|their|its))\b"
)
# A question that bears on the decision itself shows that it has not been made.
_SECOND_THOUGHTS = re.compile(
    r"\b(?:what about|what if|if|undo|undone|lose|lost|back|sure|safe|happens?|mean|first|before|permanent|reversible|saved?|gone|delete[ds]?|clear(?:ed)?"
    r"|possible|make|actually|wait|sorry|say|said|repeat|again|other|another|different|which 1|why)\b"
)


def read_reply(text: str) -> Reply:
    said = " ".join(spell(text))
    hesitation = _HESITATION.match(said)
    at = hesitation.end() if hesitation else 0
    reply: Reply = "other"
    while at < len(said):
        matches = [(match.end(), kind) for kind, part in _PARTS if (match := part.match(said, at))]
        if not matches:
            break
        at, kind = max(matches, key=lambda match: match[0])
        if kind == "yes" or reply == "other":
            reply = kind
    rest = said[at:]
    if not rest:
        # "Yes?" asks; and "yeah, right" is as often scorn as consent.
        return "other" if text.rstrip().endswith("?") or said == "yeah right" else reply
    if _NO.search(rest):
        return "other" if _UNDECIDED.search(rest) else "no"
    return "yes" if reply == "yes" and _QUESTION.match(rest) and not _SECOND_THOUGHTS.search(rest) else "other"


_PARTS: tuple[tuple[Reply, re.Pattern[str]], ...] = (("yes", _YES), ("assent", _ASSENT), ("other", _NEUTRAL))
