"""What a recording says of its cards, calls and cut speech that the loop has no say in, put back after a replay."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from iib.recording.events import AGENT, Action, Amended, Card, Effect, End, Speech, Truncated
from iib.recording.recording import Recording

E = TypeVar("E", Action, Card, Speech)


def _twins(
    recorded: Recording, replayed: Recording, kind: type[E], key: Callable[[E], Hashable]
) -> Iterator[tuple[E, E]]:
    """Each recorded event with the replayed one that it became. Those that are alike pair off in order."""
    waiting: defaultdict[Hashable, deque[E]] = defaultdict(deque)
    for old in sorted(recorded.of(kind), key=lambda event: (event.t, len(event.id), event.id)):
        waiting[key(old)].append(old)
    for new in replayed.of(kind):
        if alike := waiting.get(key(new)):
            yield alike.popleft(), new


def restore_details(recorded: Recording, replayed: Recording) -> None:
    """Without these, probes of decisions that were not exercised would fall, as if the loop had made them badly."""
    for old_card, card in _twins(recorded, replayed, Card, attrgetter("id")):
        card.kind, card.data, card.preset = old_card.kind, old_card.data, old_card.preset
    moved: dict[tuple[type, str], tuple[str, int]] = {}  # the new id, and by how long
    for old, new in _twins(recorded, replayed, Action, attrgetter("verb", "target")):
        new.args, new.lane, new.why = old.args, old.lane, old.why
        moved[Action, old.id] = new.id, new.t - old.t
    cards = {card.id for card in replayed.of(Card)}
    for said, again in _twins(recorded, replayed, Speech, _sound_of):
        again.about = tuple(card for card in said.about if card in cards)
        moved[Speech, said.id] = again.id, again.t - said.t
    effects = {effect.action: effect for effect in replayed.of(Effect)}
    end = replayed.of(End)[0].t
    for event in recorded.events:
        if isinstance(event, Amended | Effect) and (Action, event.action) in moved:
            name, later = moved[Action, event.action]
            if isinstance(event, Amended):
                replayed.events += [replace(event, t=event.t + later, action=name)] * (event.t + later <= end)
            elif event.artifact and name in effects:
                effects[name].artifact = event.artifact
        elif isinstance(event, Truncated) and (Speech, event.speech) in moved:
            name, later = moved[Speech, event.speech]
            replayed.events += [replace(event, t=event.t + later, speech=name)] * (event.t + later <= end)


def _sound_of(speech: Speech) -> Hashable:
    return (speech.text, speech.end - speech.t) if speech.speaker == AGENT else speech.id
