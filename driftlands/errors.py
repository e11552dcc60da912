"""The one exception that reaches a person as a sentence instead of a traceback."""


class UserError(Exception):
    """A mistake that its reader can mend. The text says where it is, and what to do about it."""
