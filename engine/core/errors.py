"""Failures that a user can act on. The window translates `template`; scripts get English."""

import errno
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


class TengxieError(Exception):
    template = "{name}"

    def __init__(self, name: object, **details: object) -> None:
        self.details = {"name": name, **details}
        super().__init__(self.template.format(**self.details))

    def __reduce__(self) -> tuple[Callable[[], TengxieError], tuple[()]]:
        """So that the training process can send one to the window."""
        return partial(type(self), **self.details), ()


class CannotOpenError(TengxieError):
    template = "{name} cannot be opened ({cause}). Check that it is still there."


class NotAPictureError(TengxieError):
    template = "{name} is not a picture that can be read. Choose a photo, a scan or a PDF."


class DamagedPictureError(TengxieError):
    template = "{name} is empty, damaged or cut short. Copy it or take the photo again."


class PictureTooLargeError(TengxieError):
    template = "{name} has more than {limit} million pixels. Scan it at a lower resolution."


class TooMuchInkError(TengxieError):
    template = "{name} has marks for more than {limit} characters. Photograph a part of it."


class NoiseError(TengxieError):
    template = (
        "{name} shows thousands of specks and no lines of writing. Photograph the paper alone."
    )


class FileTooLargeError(TengxieError):
    template = "{name} holds more than {limit} MB. Split it into parts."


class TooManyPagesError(TengxieError):
    template = "{name} has more than {limit} pages. Split it into parts."


class PasswordError(TengxieError):
    template = "{name} is locked. It needs the right password."


class DamagedFileError(TengxieError):
    template = "{name} is damaged and cannot be opened. Use another copy of it."


class TooNewError(TengxieError):
    template = "{name} was saved by a newer Tengxie. Update the program to open it."


class MissingGlyphError(TengxieError):
    template = "The font for printing lacks {name}. Export to Word and print from there."


class EmptyFolderError(TengxieError):
    template = "{name} holds no pictures."


class ModelError(TengxieError):
    template = "The model {name} is missing, damaged or too new. Install Tengxie again."


class LargeModelError(TengxieError):
    template = "The large language model {name} is damaged. Delete it, or fetch it again."


class DownloadError(TengxieError):
    template = "The language model could not be downloaded from {name} ({cause}). Try again later."


class WrongChecksumError(TengxieError):
    template = "{name} is cut short, or is not the published file. Download it again."


class CannotWriteError(TengxieError):
    template = "{name} could not be written ({cause}). Choose another place."


class CannotPrintError(TengxieError):
    template = "The printer {name} did not answer. Check that it is connected and switched on."


class WouldOverwriteError(TengxieError):
    template = "{name} is one of the files being read. Choose another name."


class WouldDestroyError(TengxieError):
    template = "{name} holds a picture, saved work or data that would be lost. Choose another name."


class WrongEndingError(TengxieError):
    template = "{name} has the wrong ending for what would be written. End its name in {endings}."


class FileInUseError(TengxieError):
    template = "{name} is open in another program. Close it in Word, Excel or WPS, and try again."


class SavedBesideError(TengxieError):
    template = (
        "{name} is open in another program, so the result was saved beside it as “{kept}”. "
        "Close it in Word, Excel or WPS before saving over it."
    )


class NotADataSetError(TengxieError):
    template = (
        "{name} holds no labelled characters. "
        "Put the pictures of each character in a folder named after it."
    )


class BlankPictureError(TengxieError):
    template = "{name} is blank, and was left out."


class OneClassError(TengxieError):
    template = "Every picture is labelled “{name}”. Training needs at least two different labels."


class MissingLabelsError(TengxieError):
    template = "{name} has too few pictures of {labels} for this study."


class TooManySamplesError(TengxieError):
    template = "{name} has more than {limit} pictures. Use fewer of each character."


class TooManyClassesError(TengxieError):
    template = "One against one takes at most {limit} labels, not {name}. Use one against the rest."


class OutOfMemoryError(TengxieError):
    template = "There is too little memory for {name}. Close other programs and try again."


class UnexpectedError(TengxieError):
    template = (
        "{name} could not be dealt with, through a fault in Tengxie ({cause}). "
        "Try another copy of it."
    )


# How OpenCV, onnxruntime, pdfium, the loader and the thread pool each word a failed allocation.
_NO_MEMORY = re.compile(
    "insufficient memory|out of memory|bad.alloc|(failed|unable|not able) to allocate"
    "|cannot allocate memory|failed to map segment|can't start new thread",
    re.IGNORECASE,
)


def _is_out_of_memory(error: BaseException | None) -> bool:
    if error is None:
        return False
    if isinstance(error, OSError) and error.errno:
        return error.errno == errno.ENOMEM
    return (
        isinstance(error, MemoryError)
        or bool(_NO_MEMORY.search(str(error)))
        or _is_out_of_memory(error.__cause__ or error.__context__)
    )


@contextmanager
def reading(name: object, damaged: type[TengxieError] = DamagedFileError) -> Iterator[None]:
    """Libraries document one kind of error, but on a damaged file they raise nearly every kind."""
    try:
        yield
    except TengxieError:
        raise
    except Exception as error:
        if _is_out_of_memory(error):
            raise OutOfMemoryError(name) from error
        if isinstance(error, OSError) and error.filename:
            raise CannotOpenError(name, cause=error.strerror) from error
        raise damaged(name) from error


def explained(error: Exception, name: object) -> TengxieError:
    """An unforeseen error's own message could quote the document, so only its kind is given."""
    if isinstance(error, TengxieError):
        return error
    if _is_out_of_memory(error):
        return OutOfMemoryError(name)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return CannotWriteError(error.filename or name, cause=error.strerror)
    explanation = UnexpectedError(name, cause=type(error).__name__)
    explanation.__cause__ = error
    return explanation


class CancelledError(Exception):
    """Raised by a progress callback to stop the work that called it."""
