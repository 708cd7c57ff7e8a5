"""Labels are attached after a session has been played, so that no agent can see them."""

from msgspec.structs import replace

from iib.errors import InputError
from iib.recording.events import Embedded, Expect
from iib.recording.recording import Recording
from iib.suite.tasks import Suite


def attach_labels(recording: Recording, suite: Suite) -> Recording:
    """A recording that names a task takes its labels, and its unit, from the task alone."""
    if (name := recording.session.task) is None:
        return recording
    if (task := suite.tasks.get(name)) is None:
        cause = f"the task `{name}` is not in the suite; pass the tasks that it was run on with --tasks"
        raise InputError.at(cause, recording.file, recording.line)
    words = {step.id: step.text for step in task.script.steps}
    if any(_words_of(embedded) != words for embedded in recording.of(Embedded)):
        cause = f"it was played from another version of the task `{name}`; pass that version with --tasks"
        raise InputError.at(cause, recording.file, recording.line)
    events = [event for event in recording.events if type(event) is not Expect]
    return replace(recording, session=replace(recording.session, group=task.family), events=[*events, *task.labels])


def _words_of(embedded: Embedded) -> dict[str, object] | None:
    try:
        return {step["id"]: step.get("text") for step in embedded.script["steps"]}
    except (KeyError, TypeError):
        return None
