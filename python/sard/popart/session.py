"""What scripts reach as `popart.session`, mostly to catch its errors."""

from sard.popart._errors import OutOfMemoryException
from sard.popart._session import InferenceSession
from sard.popart._training import TrainingSession

PrepareDeviceException = OutOfMemoryException

__all__ = ["InferenceSession", "OutOfMemoryException", "PrepareDeviceException", "TrainingSession"]
