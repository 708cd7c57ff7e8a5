"""Keeps misleading cards off the screen, whichever lane they came from."""

from msgspec.structs import replace

from iib.loop.mechanism import Mechanism
from iib.loop.policy import ValidatorBounds
from iib.protocol.commands import Card


class Validator(Mechanism[ValidatorBounds]):
    def check(self, card: Card) -> Card | None:
        """The card as it may be drawn, or None."""
        if card.data is None:
            return card
        if card.kind not in self.loop.card_kinds:
            return None
        data = card.data
        values, labels, image = data.get("values") or (), data.get("labels") or (), data.get("image")
        if not (isinstance(values, list | tuple) and isinstance(labels, list | tuple)):
            return None
        if labels and len(labels) != len(values):
            return None
        if card.kind == "table" and not data.get("rows"):
            return None
        if image is not None and (not str(image).startswith("https://") or "placeholder" in str(image).lower()):
            return None
        if card.kind == "chart" and len(values) < self.bounds.chart_points:
            if not values:
                return None
            card = replace(card, kind="metric")
        if data.get("retrieved") is False:
            card = replace(card, data=data | {"estimated": True})
        return card
