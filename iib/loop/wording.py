"""The loop's own sentences: statuses and questions. Everything else that it says comes from the model."""

from iib.loop.reference.decisions import Ask, Missing
from iib.protocol.screen import Entry

DECLINED = "All right, I'll leave it as it is."
STALE = "That question has lapsed, so nothing has happened. Tell me again if you still want it."
NO_TYPING = "I can't type into a page, so that part is yours."
PRIVATE_ADDRESS = "I can't show that page, because it leads to a private address."
PAGE_FAILED = "I couldn't open that page."
UNAUTHORISED = "A message came back, but it doesn't match its signature, so I won't read it out."

_PAST = {"play": "started", "seek": "moved", "pin": "pinned", "unpin": "unpinned", "stop": "stopped", "hide": "hidden"}


def name(entry: Entry) -> str:
    label = entry.label
    return label if label.lower().startswith("the ") else f"the {label}"


def _spoken(verb: str) -> str:
    return verb.replace("_", " ")


def verified(verb: str, entry: Entry) -> str:
    if not verb.isalpha():
        return "Done."
    return f"Done, I've {_PAST.get(verb) or verb.removesuffix('e') + 'ed'} {name(entry)}."


def attempted(verb: str, entry: Entry) -> str:
    return f"I tried to {_spoken(verb)} {name(entry)}, but I can't confirm it."


def failed(verb: str, entry: Entry) -> str:
    return f"I couldn't {_spoken(verb)} {name(entry)}."


def held(verb: str, entry: Entry) -> str:
    return f"Nothing has happened yet. Do you want me to {_spoken(verb)} {name(entry)}?"


def which(ask: Ask) -> str:
    names = [name(entry) for entry in ask.candidates]
    if len(names) > 1:
        return f"Which one do you mean, {', '.join(names[:-1])} or {names[-1]}?"
    return f"Do you mean {names[0]}?" if names else "Which one do you mean?"


def missing(what: Missing) -> str:
    if what.entry:
        return f"There is no way to {_spoken(what.verb)} {name(what.entry)}."
    return f"There is no {what.named} on the screen." if what.named else "There is nothing like that on the screen."
