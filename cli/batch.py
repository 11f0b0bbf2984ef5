"""What every command does with its files: show progress, let a bad one fail alone, write results."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from ..engine.document import Page
from ..engine.errors import TengxieError, WrongEndingError, explained
from ..engine.export.plain import BYTE_ORDER_MARK
from ..engine.export.targets import check_ending, check_target
from ..engine.inputs import expand_folders, load_pages
from ..engine.parallel import CORES, in_order
from ..engine.scans import Scan
from ..engine.storage.files import refuse_to_overwrite, write_file
from .messages import UsageError, tell_of_failure, write_out

Result = TypeVar("Result")
Job = tuple[Page, Scan | None] | TengxieError  # a page that has been read already needs no scan


class Batch:
    def __init__(self, paths: list[Path], output: Path | None, password: str | None = None) -> None:
        self._files, self._output, self._password = list(expand_folders(paths)), output, password
        self.exit_status = 0

    def choose_format(self, asked: str | None, suffixes: Mapping[str, str]) -> str:
        """The first format is the default. An output that cannot take it is refused now."""
        ending = self._output.suffix.lower() if self._output else ""
        ending = ".json" if ending in (".jsonl", ".ndjson") else ending
        kind = asked or next((each for each in suffixes if ending in ("", suffixes[each])), None)
        if self._output:
            refuse_to_overwrite(self._output, self._files)
        if kind is None:
            raise WrongEndingError(
                self._output, endings=", ".join(dict.fromkeys(suffixes.values()))
            )
        if self._output:
            check_ending(self._output, suffixes[kind])
            check_target(self._output)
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
                yield from load_pages(path, self._password, with_pictures)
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
                write_out(part)
        elif content := b"".join(parts):  # gathered first, so that a kill leaves no part behind
            write_file(self._output, BYTE_ORDER_MARK * is_csv + content)
