"""The resolver's chosen thresholds."""

from typing import Annotated

from msgspec import Meta, Struct


class ReferenceBounds(Struct, frozen=True, forbid_unknown_fields=True):
    confirmation_ms: Annotated[int, Meta(ge=0, description="How long a destructive act waits for its yes")] = 90_000
    unrelated_utterances: Annotated[
        int, Meta(ge=1, description="Utterances about something else that end a hold or an open question")
    ] = 2
    follow_up_ms: Annotated[
        int, Meta(ge=0, description="How long an answer, a correction or a bare card name can take up the last verb")
    ] = 90_000
    stale_utterances: Annotated[
        int, Meta(ge=0, description="Utterances after a hold within which a late yes is told that nothing was done")
    ] = 6
    longest_command_words: Annotated[
        int, Meta(ge=1, description="An utterance longer than this is talk, and is not searched for commands")
    ] = 120
