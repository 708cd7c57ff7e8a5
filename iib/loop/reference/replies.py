"""Reading the reply to "shall I?". A yes must be made of assent from end to end; anything unknown is not one."""

import re
from typing import Literal

from iib.loop.reference.spelling import spell

# "assent" is a yes that could as well be a nod at something else: "okay", "sounds good".
Reply = Literal["yes", "assent", "no", "other"]


def _any(listing: str) -> str:
    """A pattern for any entry of a comma-separated list, the longest tried first."""
    entries = (" ".join(entry.split()) for entry in listing.split(","))
    return f"(?:{'|'.join(sorted(entries, key=len, reverse=True))})"


def _phrase(listing: str) -> str:
    return f"{_any(listing)}(?: |$)"


_ADVERB = _any("""
    all, very, very much, really, just, quite, so, pretty, totally, absolutely, exactly, perfectly, indeed,
    definitely, certainly, completely, about, most, entirely, 100 percent, also, now, actually, sure
""")
_VERY = f"(?:{_ADVERB} )*"
_THAT = _any("""
    that, this, it, everything, those, these, they, all, all (?:of )?(?:that|this|it|those), (?:that|it) all,
    (?:all )?(?:the|those|these|that|your) (?:details?|information|info|statement|answer|plan),
    what you (?:just )?said
""")
_IS = _any(f"""
    (?:all (?:of )?)?thats, its, thatll be, thatd be, everythings, {_THAT} (?:would|will|should) be, would be,
    (?:{_THAT} )?(?:sounds?|looks?|seems?)(?: like| to be)?, {_THAT} (?:is|are|was)(?: sounding)?, that
""")
_TO_ME = "(?: (?:to|for|with|by|from) (?:me|us))?"
_TRUE = _any("correct, true, accurate, confirmed, affirmative, spot on, valid, a fact")
_GOOD = _any("""
    good, great, fine, perfect, ok, okay, alright, all right, excellent, wonderful, awesome, fantastic, ideal, cool,
    nice, lovely, super, terrific, brilliant, splendid, amazing, beautiful, acceptable, a plan,
    (?:a )?(?:good|great) (?:idea|plan|deal)
""")
_YES_WORD = _any("yes+, yeah?, yeh, yah, ya, yep, yup, aye, affirmative")
_WELL = f"(?: {_VERY}(?:well|fine|great|perfectly))?"
_I_SAY = "i(?:d| would| will|ll| have to| must)? say|i said|i vote"
_RESOUNDING = "(?:an? )?(?:definite |resounding |big |firm )?"
_WITH_IT = "(?: with (?:it|that|this))?"

_YES = _phrase(f"""
    {_YES_WORD}, absolutely, definitely, certainly, indeed, of course, for sure, sure thing, sure, you bet,
    by all means, exactly, precisely, confirmed, approved, agreed, please do, make it so, make it happen,
    i(?: a)?m (?:sure|certain|positive), (?:i (?:do |can )?)?(?:confirm|approve|agree)(?: {_THAT})?{_WITH_IT},
    (?:(?:you can|you may|lets|just|to) )*(?:go (?:right )?ahead|proceed|go for it|do it|do that|do so){_WITH_IT},
    (?:(?:{_IS}|youre|you are) )?{_VERY}{_TRUE}{_TO_ME}, (?:{_IS}|youre|you are) {_VERY}right{_TO_ME},
    {_IS} {_VERY}what (?:i|we) (?:want|wanted|need|needed|meant|asked for|would like)(?: to do)?,
    you(?:ve| have)? (?:got|nailed) (?:it|that)(?: right)?, thatll (?:do|work),
    (?:(?:{_THAT}|thats) )?(?:(?:will|would|should|does) (?:work|do|suit)|works|suits)(?: me| us| out)?{_WELL}{_TO_ME},
    (?:(?:my|the) (?:answer|response)(?: to that)? is|{_IS}|{_I_SAY}) {_RESOUNDING}{_YES_WORD}{_TO_ME}
""")
_ASSENT = _phrase(f"""
    (?:{_IS} )?{_VERY}{_GOOD}{_TO_ME}, {_VERY}right, okey dokey, okie dokie, why not, go on, very well, no problem,
    deal, {_IS} {_VERY}(?:it|the 1), i(?:d| would) {_VERY}(?:like|love) that, lets go(?: with that)?, fine by me,
    roger(?: that)?
""")
_NEUTRAL = _phrase("""
    u+[hm]+, e+r+m?, [oa]+h, h?m+, well, so, and, then, now, please, right now, right away, sir, maam, cheers,
    thanks?(?: you)?(?: (?:very|so) much| a lot)?, i appreciate (?:it|that), i (?:dont|do not) mind, i cant wait,
    dont ask(?: me)?(?: again)?, no (?:changes?|corrections?) (?:needed|necessary), no worries, all of (?:it|them),
    i dont need (?:it|them|that|those|any of it)(?: anymore| any more)?, i (?:do|would|did|am), it is,
    you (?:can|may), i (?:do )?like (?:it|that), continue, for good, permanently, im done with (?:it|them|that)
""")
# Compiled on first use: most calls never hold anything.
_PARTS: tuple[tuple[Reply, str], ...] = (("yes", _YES), ("assent", _ASSENT), ("other", _NEUTRAL))

# A pause before the yes is no objection, though one after it is.
_HESITATION = re.compile(f"(?:{_any('wait, hang on, hold on, actually, let me think, u+[hm]+, h?m+, oh')} )+")
_OBJECTION = _any("""
    no, nope, nah, naw, nay, (?<!or )not, dont, never, nevermind, cancel, stop, abort, negative, wrong, false,
    incorrect, keep, leave, forget, scratch, but, instead, rather, except, only, changed?, pass, hold off, later,
    im (?:good|fine|ok|okay), still (?:need|want|using), need (?:it|that|those|them)
""")
_NO = re.compile(rf"\b{_OBJECTION}\b")
_UNDECIDED = re.compile(r"\b(?:(?:not|dont) (?:\w+ )?(?:sure|know|certain|understand|remember)|no (?:idea|clue))\b")
_ASKING = _any("""
    whats?, wheres?, which, who, when (?:is|does|will|did|are), hows?, is, are, does, do (?:they|you know|you have),
    will (?:i|it|there|they),
    (?:(?:can|could|would|will) you )?(?:please |also )*(?:tell me|let me know|find out|(?:check|see) (?:if|whether)),
    (?:(?:can|could|would|will) you )?(?:please |also )*(?:give|get|provide)(?: me)? (?:the|their|its),
    (?:can|could|may) i (?:please |also )*(?:get|have|know) (?:the|their|its), i (?:would like|want|need) to know
""")
_QUESTION = re.compile(rf"(?=\S+ \S+ )(?:(?:also|by the way|hey|just) )?{_ASKING}\b")
# A question that bears on the decision itself shows that it has not been made.
_DOUBTING = _any("""
    (?:what|how) about, (?:what|only) if, if i, undo, undone, lose, lost, back, backup, sure, safe, happens?, mean,
    first, before, permanent, reversible, saved?, gone, remove[ds]?, delete[ds]?, erase[ds]?, wipe[ds]?, clear(?:ed)?,
    possible, make, actually, sorry, say, said, repeat, other, another, different, which 1, why, question, asking,
    is (?:that|this)$,
    my, our, kept, kidding, joking, serious, crazy, ones, include[ds]?, too, as well
""")
_SECOND_THOUGHTS = re.compile(rf"\b{_DOUBTING}\b")
# Made of assent, yet as often scorn or a polite refusal.
_TWO_EDGED = re.compile(
    r"(?:oh )?yeah right|oh sure|(?:(?:its|thats) (?:ok|okay|alright|all right)|(?:its )?all good)(?: thank.*)?"
)


def read_reply(text: str) -> Reply:
    said = " ".join(spell(text))
    hesitation = _HESITATION.match(said)
    at = hesitation.end() if hesitation else 0
    reply: Reply = "other"
    while matches := [(match.end(), kind) for kind, part in _PARTS if (match := re.compile(part).match(said, at))]:
        at, kind = max(matches, key=lambda match: match[0])
        if kind == "yes" or reply == "other":
            reply = kind
    rest = said[at:]
    if not rest:
        return "other" if "?" in text or _TWO_EDGED.fullmatch(said) else reply
    asking = _QUESTION.match(rest)
    if _NO.search(rest):
        return "other" if _UNDECIDED.search(rest) or (asking and not at) else "no"
    # "Yes. What time is it?" agrees, and "Yes? What time is it?" does not.
    agreed = reply == "yes" and "?" not in "".join(text.split()[:1])
    return "yes" if agreed and asking and not _SECOND_THOUGHTS.search(rest) else "other"
