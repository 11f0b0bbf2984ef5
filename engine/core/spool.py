"""Pictures wait in private temporary files, so that a long document does not fill the memory."""

import tempfile
import threading
import weakref

from .errors import CannotWriteError

_IN_MEMORY = 24 * 2**20  # bytes; a short document never touches the disk
_FULL = 128 * 2**20  # then another spool is begun, so that this one can go with its pictures
_ONE_THREAD = threading.Lock()


class _Spool:
    """Deleted with the last picture that lies in it."""

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)


_SPOOLS = weakref.WeakSet[_Spool]()


class PictureFile:
    """The bytes of an image file."""

    def __init__(self, content: bytes = b"") -> None:
        self._spool: _Spool | None = None
        self._length = len(content)
        if content:
            try:
                with _ONE_THREAD:
                    with_room = (each for each in _SPOOLS if each.file.seek(0, 2) < _FULL)
                    _SPOOLS.add(spool := next(with_room, None) or _Spool())
                    self._spool, self._start = spool, spool.file.seek(0, 2)
                    spool.file.write(content)
                    spool.file.flush()
            except OSError as error:
                raise CannotWriteError(tempfile.gettempdir(), cause=error.strerror) from error

    def read(self) -> bytes:
        if self._spool is None:
            return b""
        with _ONE_THREAD:
            self._spool.file.seek(self._start)
            return self._spool.file.read(self._length)


NO_PICTURE = PictureFile()
