"""The exceptions, one for each result of the C API that a caller can bring about."""
from . import raw
from ._basics import Result

__all__ = ["Error", "InvalidArgumentError", "InvalidHandleError", "NotFoundError",
           "OutOfRangeError", "LimitExceededError", "FailedPreconditionError",
           "PermissionDeniedError", "DataLossError", "UnsupportedError", "OutOfMemoryError"]


class Error(Exception):
    """The base of flownav's exceptions. A call that raises one of its subclasses changes nothing,
    but see OutOfMemoryError."""
    code = Result.INTERNAL


class InvalidArgumentError(Error, ValueError):
    """Such as a number that is not finite, a bad shape or a bad map."""
    code = Result.INVALID_ARGUMENT


class InvalidHandleError(Error, ValueError):
    """Something that is closed, or that belongs to another world."""
    code = Result.INVALID_HANDLE


class NotFoundError(Error, LookupError):
    """A stale id, or a missing file."""
    code = Result.NOT_FOUND


class OutOfRangeError(Error, ValueError):
    """A cell or a position off the grid."""
    code = Result.OUT_OF_RANGE


class LimitExceededError(Error):
    """The world is full, or a file is too large."""
    code = Result.LIMIT_EXCEEDED


class FailedPreconditionError(Error):
    """The arguments are sound, but the world is not ready for them."""
    code = Result.FAILED_PRECONDITION


class PermissionDeniedError(Error):
    """A file that may not be read."""
    code = Result.PERMISSION_DENIED


class DataLossError(Error):
    """A damaged save."""
    code = Result.DATA_LOSS


class UnsupportedError(Error):
    """Such as a save from a later release."""
    code = Result.UNSUPPORTED


class OutOfMemoryError(Error, MemoryError):
    """It stops a call half way, so the world is lost. Treat it as fatal."""
    code = Result.OUT_OF_MEMORY


_BY_CODE: dict[int, type[Error]] = {kind.code: kind for kind in Error.__subclasses__()}


def last_error(code: int) -> Error:
    """The exception for the call that has just failed on this thread."""
    message = raw.flownav_last_error().decode(errors="replace")
    # It starts with the name of the C function, which the caller never saw.
    return _BY_CODE.get(code, Error)(message.partition(": ")[2])
