"""The one error that users are meant to read."""


class InputError(ValueError):
    """A refusal. The command line prints its message, without a traceback."""
