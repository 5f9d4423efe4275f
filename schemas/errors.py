"""The one exception that is meant for users."""


class CatalitError(ValueError):
    """Something the user can put right. The message gives the value, the cause and the remedy."""
