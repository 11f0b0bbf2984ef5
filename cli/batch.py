"""What every command does with its files: show progress, let a bad one fail alone, write results."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from ..engine.errors import CannotWriteError, TengxieError
from ..engine.export.formats import refuse_to_overwrite
from ..engine.pictures import expand_folders
from ..engine.storage.files import write_file

Result = TypeVar("Result")


class Batch:
    def __init__(self, paths: list[Path], output: Path | None) -> None:
        self._files, self._output = list(expand_folders(paths)), output
        self.exit_status = 0
        if output:
            refuse_to_overwrite(output, self._files)
            if not output.parent.is_dir():  # better known before an hour's reading than after
                raise CannotWriteError(output, cause="no such folder")

    def tell(self, message: str) -> None:
        tqdm.write(f"tengxie: {message}", file=sys.stderr)

    def results(self, work: Callable[[Path], Iterable[Result]]) -> Iterator[Result]:
        for path in tqdm(self._files, unit="file", delay=1, leave=False, disable=None):
            try:
                yield from work(path)
            except TengxieError as error:
                self.tell(str(error))
                self.exit_status = 1

    def write(self, parts: Iterable[bytes]) -> None:
        """To standard output as they come; or to the output file, unless there are none."""
        if self._output is None:
            for part in parts:
                sys.stdout.buffer.write(part)
                sys.stdout.buffer.flush()
        elif content := b"".join(parts):
            write_file(self._output, content)
