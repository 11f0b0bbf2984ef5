"""Pictures wait in one private temporary file, so that a long document does not fill the memory."""

import tempfile
import threading

from .errors import CannotWriteError

_IN_MEMORY = 24 * 2**20  # bytes; a short document never touches the disk
_SPOOL = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (it lasts as long as the program)
_ONE_THREAD = threading.Lock()


class PictureFile:
    """The bytes of an image file."""

    def __init__(self, content: bytes = b"") -> None:
        self._start, self._length = 0, len(content)
        if content:
            try:
                with _ONE_THREAD:
                    self._start = _SPOOL.seek(0, 2)
                    _SPOOL.write(content)
                    _SPOOL.flush()
            except OSError as error:
                raise CannotWriteError(tempfile.gettempdir(), cause=error.strerror) from error

    def read(self) -> bytes:
        with _ONE_THREAD:
            _SPOOL.seek(self._start)
            return _SPOOL.read(self._length)


NO_PICTURE = PictureFile()
