"""The one kind of error that is shown to people instead of a traceback."""


class UserError(Exception):
    """Its message is a sentence that names the file or value, and the cause."""
