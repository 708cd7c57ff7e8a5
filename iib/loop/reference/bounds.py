"""The resolver's chosen thresholds."""

from typing import Annotated

from msgspec import Meta, Struct


class ReferenceBounds(Struct, frozen=True, forbid_unknown_fields=True):
    confirmation_ms: Annotated[int, Meta(ge=0, description="How long a destructive act waits for its yes")] = 90_000
    unrelated_utterances: Annotated[
        int, Meta(ge=1, description="Utterances about something else that end a hold, a question or a verb's carry-over")
    ] = 2
    follow_up_ms: Annotated[
        int, Meta(ge=0, description="How long an answer, a correction or a bare card name can take up the last verb")
    ] = 90_000
