"""The engine's front door: read a page, or read one edited box again."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from .arrays import Floats
from .characters.classifier import Classifier
from .characters.own_model import OwnModel
from .document import Char, Framing, Line, Page
from .errors import TooMuchInkError
from .geometry import Box, boxes_around
from .language.model import LanguageModel, code_points_of
from .layout.arrange import arrange, finish_chars
from .layout.rows import Row, find_rows, row_within
from .layout.sifting import Placed
from .layout.strips import straighten, strip_around
from .line_reader import LineReader
from .parallel import CORES
from .prepare.parts import Sheets
from .prepare.pipeline import prepare_sheet
from .prepare.sheet import Sheet
from .scans import Scan
from .search.beam import Trellis
from .search.decoder import Decoder
from .search.handwriting import Handwriting
from .search.kinds import are_chinese
from .search.lattice import Lattice
from .search.own_witness import OwnWitness
from .search.paths import slots_on_path, without_dirt
from .search.review import review, to_chars
from .search.slots import Slot
from .search.weights import Weights, load_weights, weights_path
from .search.witnesses import Witnesses

ENGINES = ("best", "svm")
Progress = Callable[[float], None]  # told the share done; may raise CancelledError
MOST_CHARACTERS = 10_000  # on one sheet
EXAMPLES_FROM_OTHER_PAGES = 1500
SomeSheets = Sheets | Sequence[Sheet]
Examined = list[tuple[Sheet, list[Lattice]]]  # for each sheet, a lattice for each row


def _quietly(share: float) -> None:
    pass


class Recogniser:
    """Holds only models, so one may serve several threads. They load while the first picture does."""

    def __init__(
        self, engine: str = "best", reader_model: Path | None = None, weights: Weights | None = None
    ):
        self._workers = ThreadPoolExecutor(CORES, "reader")
        self._reader = self._workers.submit(
            lambda: LineReader(reader_model) if engine == "best" else None
        )
        self._language = self._workers.submit(LanguageModel)
        self.classifier, self.weights = Classifier(), weights or load_weights(weights_path(engine))
        self._own: OwnWitness | None = None

    def listen_to(self, model: OwnModel | None) -> None:
        """From now on, hear a user's own model beside the shipped ones."""
        self._own = OwnWitness(model, self.classifier) if model else None

    @property
    def language(self) -> LanguageModel:
        return self._language.result()

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self.language, self.weights)

    @cached_property
    def _witnesses(self) -> Witnesses:
        return Witnesses(self.classifier, self.language, self.weights.screen, self._reader.result())

    def sheets(self, scan: Scan, framing: Framing = Framing()) -> Sheets:
        return Sheets(scan, framing, self._prepare)

    def _prepare(self, scan: Scan, framing: Framing) -> Sheet:
        sheet = prepare_sheet(scan, self.classifier, framing)
        if not sheet.columns or framing.columns:
            return sheet
        # On squared paper rows and columns look alike, but only one of them makes sense.
        in_rows = prepare_sheet(
            scan, self.classifier, replace(framing, turns=sheet.turns, columns=False)
        )
        page = scan.page(with_picture=False)
        return max((in_rows, sheet), key=lambda each: self._sense_of(self.read_page(page, [each])))

    def _sense_of(self, page: Page) -> float:
        """How much likelier the text is than its characters in any order, plus a little for each."""
        code_points = code_points_of(text := "\n".join(line.text for line in page.lines))
        contexts = np.array(self.language.contexts(text)[:-1], np.int64)
        in_context = self.language.terms(contexts, self.language.tokens(code_points))[:, 0]
        gains = np.minimum(in_context - self.language.log_frequency(code_points), 4) + 2
        return float(gains[are_chinese(code_points)].sum())

    def read_scan(self, scan: Scan, known: Sequence[Char] = ()) -> Page:
        return self.read_page(scan.page(with_picture=False), self.sheets(scan), known)

    def read_page(
        self,
        page: Page,
        sheets: SomeSheets,
        known: Sequence[Char] = (),
        progress: Progress = _quietly,
    ) -> Page:
        """Replace a page's lines. `known` characters by the same writer lend their examples."""
        return self.decide(page, self.examine(page, sheets, known, progress), known)

    def examine(
        self,
        page: Page,
        sheets: SomeSheets,
        known: Sequence[Char] = (),
        progress: Progress = _quietly,
    ) -> Examined:
        """The slow half of reading. It uses only confirmed characters, so pages need not take turns."""
        hand, examined = Handwriting(known), list[tuple[Sheet, list[Lattice]]]()

        def lattice_of(sheet: Sheet, row: Row) -> Lattice:
            strip = straighten(sheet, row)
            return witnesses.lattice(
                strip, witnesses.listen(strip), hand, sheet.one_character, self._own
            )

        for index, sheet in enumerate(sheets):
            rows = (
                [row_within(sheet.ink)] if sheet.one_character else find_rows(sheet.ink, sheet.size)
            )
            if sum(np.ptp(row.xs) for row in rows if row) > MOST_CHARACTERS * sheet.size:
                raise TooMuchInkError(page.source, limit=MOST_CHARACTERS)
            witnesses, lattices = self._witnesses, list[Lattice]()
            for lattice in self._workers.map(partial(lattice_of, sheet), filter(None, rows)):
                lattices.append(lattice)
                progress((index + len(lattices) / (len(rows) + 1)) / len(sheets))
            examined.append((sheet, lattices))
        return examined

    def decide(self, page: Page, examined: Examined, known: Sequence[Char] = ()) -> Page:
        lines: list[Line] = []
        for sheet, lattices in examined:
            if lattices:
                informed = self._decoder.inform(lattices, known[-EXAMPLES_FROM_OTHER_PAGES:])
                trellises = [row.trellis for row in informed]
                lines += arrange(
                    self._settle(page, sheet, lattices, trellises, sheet.one_character), sheet
                )
        first, seals = examined[0][0], tuple(seal for sheet, _ in examined for seal in sheet.seals)
        return replace(
            page,
            unread=False,
            lines=tuple(lines),
            seals=seals,
            turns=first.turns,
            direction=first.direction,
            notes=(),
        )

    def read_box(
        self,
        page: Page,
        sheet: Sheet,
        box: Box,
        before: Sequence[Char] = (),
        after: Sequence[Char] = (),
        one_character: bool = False,
    ) -> tuple[Char, ...]:
        """Read what a box holds: a line, or one character between those `before` and `after` it."""
        area = sheet.box_on_sheet(box)
        row = row_within(sheet.ink, area)
        if row is None:
            return (Char("", box, 0.0, doubtful=True),) if one_character else ()
        if one_character:
            neighbours = [
                sheet.box_on_sheet(char.box) for char in (*before[-4:], *after[:4]) if char.written
            ]
            strip, in_company = strip_around(sheet, row, area, neighbours)
        else:
            strip = in_company = straighten(sheet, row)
        lattice = self._witnesses.lattice(
            strip, self._witnesses.listen(in_company), Handwriting(), one_character, self._own
        )
        texts = ("".join(char.written for char in chars) for chars in (before, after))
        (placed,) = self._settle(
            page, sheet, [lattice], [self._decoder.trellis(lattice, *texts)], one_character
        )
        return (replace(placed[0].char, box=box),) if one_character else finish_chars(placed)

    def _settle(
        self,
        page: Page,
        sheet: Sheet,
        lattices: Sequence[Lattice],
        trellises: Sequence[Trellis],
        must_read: bool,
    ) -> list[list[Placed]]:
        """Take the best path through each row, and turn its guesses into characters."""
        if must_read:
            trellises = [
                replace(each, scores=each.scores - 99 * (each.tokens == 0)) for each in trellises
            ]
        passage: list[Slot | str] = [trellises[0].before]
        outlines: list[Floats] = []
        for lattice, trellis, path in zip(
            lattices, trellises, self._decoder.paths(trellises), strict=True
        ):
            path = without_dirt(lattice, path)
            passage += "\n" if trellis.before == "\n" and outlines else ""
            passage += slots_on_path(lattice, trellis.scores, path, self.weights.trust)
            outlines.append(
                lattice.strip.corners_of(lattice.candidates.boxes[lattice.owners[path]])
            )
        corners = np.concatenate(outlines)
        if not len(corners):
            return [[] for _ in lattices]
        limits = np.array([page.width, page.height])
        boxes = boxes_around(np.clip(sheet.to_picture(corners), 0, limits))
        verdicts = review([*passage, trellises[-1].after], self.language, self.weights)
        chars = iter(to_chars(verdicts, boxes, self.weights))
        return [
            [Placed(next(chars), box, lattice.strip.size) for box in boxes_around(outline)]
            for lattice, outline in zip(lattices, outlines, strict=True)
        ]
