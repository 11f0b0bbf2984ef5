"""What every command does with its files: show progress, let a bad one fail alone, write results."""

import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from ..engine.document import Page
from ..engine.errors import CannotWriteError, TengxieError, explained
from ..engine.export.plain import BYTE_ORDER_MARK
from ..engine.parallel import CORES, in_order
from ..engine.pictures import expand_folders, load_scans
from ..engine.scans import Scan
from ..engine.storage.document_file import is_document_file, open_document
from ..engine.storage.files import refuse_to_overwrite, replacing

Result = TypeVar("Result")
Job = tuple[Page, Scan | None] | TengxieError  # a page that has been read already needs no scan


class UsageError(Exception):
    pass


def tell(message: object) -> None:
    tqdm.write(f"tengxie: {' '.join(str(message).splitlines())}", file=sys.stderr)


def tell_of_failure(error: Exception, name: object) -> None:
    if os.environ.get("TENGXIE_TRACEBACK"):
        traceback.print_exception(error)
    tell(explained(error, name))


def check_output(output: Path, inputs: list[Path]) -> None:
    """Better known before an hour's work than after."""
    refuse_to_overwrite(output, inputs)
    if not output.parent.is_dir():
        raise CannotWriteError(output, cause="no such folder")


class Batch:
    def __init__(self, paths: list[Path], output: Path | None, password: str | None = None) -> None:
        self._files, self._output, self._password = list(expand_folders(paths)), output, password
        self.exit_status = 0
        if output:
            check_output(output, self._files)

    def choose_format(self, asked: str | None, suffixes: Mapping[str, str]) -> str:
        """The first format is the default."""
        ending = self._output.suffix.lower() if self._output else ""
        kind = asked or next(
            (each for each in suffixes if suffixes[each] == ending), next(iter(suffixes))
        )
        if (
            suffixes[kind] not in (".txt", ".json", ".csv")
            and not self._output
            and sys.stdout.isatty()
        ):
            raise UsageError(
                f"a {suffixes[kind]} file cannot be shown in a terminal; name one with -o"
            )
        return kind

    def fail(self, error: Exception, name: object = "") -> None:
        tell_of_failure(error, name)
        self.exit_status = 1

    def _jobs(self, with_pictures: bool) -> Iterator[Job]:
        for path in tqdm(self._files, unit="file", delay=1, leave=False, disable=None):
            try:
                if is_document_file(path):
                    pages = open_document(path).pages
                    yield from (
                        (page, Scan.of_page(page) if page.unread else None) for page in pages
                    )
                else:
                    yield from (
                        (scan.page(with_pictures), scan)
                        for scan in load_scans(path, self._password)
                    )
            except Exception as error:
                yield explained(error, path)

    def results(
        self,
        work: Callable[[Page, Scan | None], Result],
        with_pictures: bool = False,
        threads: int = CORES,
    ) -> Iterator[Result]:
        """In order, though several pages are worked on at once."""

        def attempt(job: Job) -> Result | TengxieError:
            if isinstance(job, TengxieError):
                return job
            page, scan = job
            try:
                return work(page, scan)
            except Exception as error:
                return explained(error, page.source)

        jobs = self._jobs(with_pictures)
        for outcome in (
            (each.result() for each in in_order(attempt, jobs, threads))
            if threads
            else map(attempt, jobs)
        ):
            if isinstance(outcome, TengxieError):
                self.fail(outcome)
            else:
                yield outcome

    def write(self, parts: Iterable[bytes], is_csv: bool = False) -> None:
        """To standard output as they come; or to the output file, unless there are none."""
        if self._output is None:
            for part in parts:
                sys.stdout.buffer.write(part)
                sys.stdout.buffer.flush()
        elif first := next(parts := iter(parts), None):
            with replacing(self._output) as file:
                file.writelines(chain([BYTE_ORDER_MARK * is_csv, first], parts))
