"""From an utterance to its claims."""

import re
from typing import Literal, NamedTuple

from iib.text.folding import plain_words
from iib.text.sentences import sentences


class Claim(NamedTuple):
    kind: Literal["success", "failure", "attempt", "progress"]
    start: int
    text: str
    agentive: bool


def read_claims(text: str) -> tuple[Claim, ...]:
    claims = []
    for start, sentence in sentences(text):
        line = " ".join(plain_words(sentence))
        if re.search(r"\b(tried|cant confirm|should be)\b", line):
            claims.append(Claim("attempt", start, sentence, False))
        elif re.search(r"\b(couldnt|didnt|failed|unable)\b", line):
            claims.append(Claim("failure", start, sentence, False))
        elif re.search(r"\b(done|paused|booked|closed|deleted|cancelled)\b", line):
            claims.append(Claim("success", start, sentence, not re.search(r"\bis\b", line)))
    return tuple(claims)


def classify(text: str) -> Literal["success", "failure", "attempt", "none"]:
    kinds = [claim.kind for claim in read_claims(text) if claim.kind != "progress"]
    return "success" if "success" in kinds else kinds[-1] if kinds else "none"
