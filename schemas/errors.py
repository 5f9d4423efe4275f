"""The one exception and the one warning that are meant for users."""


class CatalitError(ValueError):
    """Something the user can put right. The message gives the value, the cause and the remedy."""


class CatalitWarning(UserWarning):
    """Something that was left out of an answer, with the cause and the remedy."""
