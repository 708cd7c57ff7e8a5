"""The ways in which a file gives no recording."""

from iib.errors import InputError


class NotACall(InputError):
    """Nothing to score and nothing wrong, such as a README or a call that nobody answered. It is named and skipped."""


class Unusable(Exception):
    """A call cannot be read. A format gives the cause, and the reader adds the file and the line."""


class Empty(Exception):
    """A call holds nothing to score. A format gives the cause."""
