"""The one error that this library raises on purpose."""


class InputError(ValueError):
    """The input breaks a rule of the method. The message names the rule."""
