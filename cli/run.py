"""What every command does with its files: show progress, let a bad one fail alone, write results."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tqdm import tqdm

from ..engine.core.errors import TengxieError
from ..engine.core.files import refuse_to_overwrite, write_file
from ..engine.export.plain import BYTE_ORDER_MARK
from ..engine.export.targets import check_target, format_for
from ..engine.inputs import expand_folders
from .messages import UsageError, tell_of_failure, write_out


class Run:
    def __init__(self, paths: list[Path], output: Path | None) -> None:
        self._files, self._output = list(expand_folders(paths)), output
        self.exit_status = 0

    def choose_format(self, asked: str | None, suffixes: Mapping[str, str]) -> str:
        """The first format is the default. An output that cannot take it is refused now."""
        if self._output:
            refuse_to_overwrite(self._output, self._files)
        kind = format_for(self._output, asked, suffixes)
        if self._output:
            check_target(self._output)
        elif suffixes[kind] not in (".txt", ".json", ".csv") and sys.stdout.isatty():
            raise UsageError(
                f"a {suffixes[kind]} file cannot be shown in a terminal; name one with -o"
            )
        return kind

    def files(self) -> Iterable[Path]:
        return tqdm(self._files, unit="file", delay=1, leave=False, disable=None)

    def successes[Result](self, outcomes: Iterable[Result | TengxieError]) -> Iterator[Result]:
        for outcome in outcomes:
            if isinstance(outcome, TengxieError):
                tell_of_failure(outcome, "")
                self.exit_status = 1
            else:
                yield outcome

    def write(self, parts: Iterable[bytes], is_csv: bool = False) -> None:
        """To standard output as they come; or to the output file, unless there are none."""
        if self._output is None:
            for part in parts:
                write_out(part)
        elif content := b"".join(parts):  # gathered first, so that a kill leaves no part behind
            write_file(self._output, BYTE_ORDER_MARK * is_csv + content)
