"""The errors that scripts expect to be of one of Python's own kinds too."""

from sard import Error


class UnsupportedError(Error, AttributeError):
    """A part of PopART that sard lacks. As an AttributeError, it lets hasattr tell."""

    def __init__(self, what: str) -> None:
        super().__init__(f"sard.popart does not offer {what}")


class OpsetError(Error, RuntimeError, ValueError):
    """An opset that is unknown, or is not the model's."""


class ArgumentError(Error, TypeError):
    """A call whose arguments do not fit its parameters."""


class OutOfMemoryException(Error):  # noqa: N818
    """Never raised, since it stands for an IPU's memory, but scripts catch it."""
