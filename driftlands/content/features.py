"""What a host can do beyond the first release. The content document lists it as `features`."""

from enum import StrEnum


class Feature(StrEnum):
    """A command or client record names its own as `feature`, and is sent only if that is listed."""

    SANDBOX = "sandbox"
    GIVE_UP = "give_up"
    LOSSES = "losses"
    FEEDBACK = "feedback"
    LIGHTHOUSE = "lighthouse"
    MUTATIONS = "mutations"
