"""Recognise writing: read a page, or read one edited box again."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from .characters.classifier import Classifier
from .characters.glyphs import normalise_glyph, pack_glyph
from .characters.own_model import OwnModel
from .core.alphabet import code_points_of
from .core.arrays import Integers
from .core.errors import TooMuchInkError
from .core.geometry import Box, boxes_around
from .core.kinds import are_chinese
from .core.parallel import CORES
from .core.progress import Progress, quietly
from .decoding.beam import Trellis
from .decoding.candidates import inks_of
from .decoding.decoder import Decoder
from .decoding.lattice import Lattice
from .decoding.own_scorer import OwnScorer
from .decoding.paths import without_dirt
from .decoding.rescoring import rescore, to_chars
from .decoding.scorers import Scorers
from .decoding.segments import Segment
from .decoding.weights import Weights, load_weights, weights_path
from .decoding.writer_adapter import WriterAdapter
from .document.model import Char, Framing, Line, Page
from .fields.second_look import with_second_look
from .imaging.scans import Scan
from .language.masked import MaskedLanguageModel, large_model_path
from .language.ngram import LanguageModel
from .layout.arrange import arrange
from .layout.blocks import Block
from .layout.cell_ink import lines_in_empty_cells
from .layout.embedded import embedded_on, with_embedded
from .layout.ghosts import shows_through, watermarks
from .layout.placing import place
from .layout.spelling import finish_chars
from .lines.reader import LineReader
from .segmentation.line_images import LineImage, line_through, straighten
from .segmentation.networks import Segmenter
from .segmentation.normalise import normalise_page
from .segmentation.page import SIZE, NormalisedPage
from .segmentation.parts import NormalisedPages
from .segmentation.text_lines import OVERLOOKED, TextLine

ENGINES = ("best", "svm")
MOST_CHARACTERS = 10_000  # on one normalised page
EXAMPLES_FROM_OTHER_PAGES = 1500
SomePages = NormalisedPages | Sequence[NormalisedPage]
PageLattices = Sequence[
    tuple[NormalisedPage, list[Lattice]]
]  # for each normalised page, a lattice for each text line
Draft = Callable[[str], None]  # told each line as it reads alone, before the page is decoded


class Recogniser:
    """Holds only models, so one may serve several threads. They load while the first picture does."""

    def __init__(
        self,
        engine: str = "best",
        reader_model: Path | None = None,
        large_model: bool = True,  # if it has been fetched, and the engine is the best
        weights: Weights | None = None,
    ):
        self._workers = ThreadPoolExecutor(CORES, "reader")
        self._reader = self._workers.submit(
            lambda: LineReader(reader_model) if engine == "best" else None
        )
        self._language = self._workers.submit(LanguageModel)
        self.classifier, self.weights = Classifier(), weights or load_weights(weights_path(engine))
        self.segmenter = Segmenter()
        self._own: OwnScorer | None = None
        self._masked: Future[MaskedLanguageModel] | None = None
        if large_model and engine == "best" and large_model_path().exists():
            self.use_large_model(weights)

    def use_large_model(self, weights: Weights | None = None) -> None:
        self._masked = self._workers.submit(MaskedLanguageModel, large_model_path())
        self.weights = weights or load_weights(weights_path("large"))

    def use_model(self, model: OwnModel | None) -> None:
        """From now on, use a user's own model beside the shipped ones."""
        self._own = OwnScorer(model, self.classifier) if model else None

    def wait_for_models(self) -> None:
        """Raises the error of any that could not be loaded."""
        self._reader.result()
        self._language.result()
        if self._masked:
            self._masked.result()

    @property
    def language(self) -> LanguageModel:
        return self._language.result()

    @property
    def _decoder(self) -> Decoder:
        return Decoder(self.language, self.weights)

    @cached_property
    def _scorers(self) -> Scorers:
        return Scorers(self.classifier, self.language, self.weights.pruner, self._reader.result())

    def parts(self, scan: Scan, framing: Framing = Framing()) -> NormalisedPages:
        return NormalisedPages(scan, framing, self._normalise)

    def _normalise(self, scan: Scan, framing: Framing) -> NormalisedPage:
        normalised = normalise_page(scan, self.segmenter, self.classifier, framing)
        if not normalised.columns or framing.columns:
            return normalised
        # On squared paper rows and columns look alike, but only one of them makes sense.
        in_rows = normalise_page(
            scan,
            self.segmenter,
            self.classifier,
            replace(framing, turns=normalised.turns, columns=False),
        )
        page = scan.page(with_picture=False)
        return max(
            (in_rows, normalised), key=lambda each: self._sense_of(self.read_page(page, [each]))
        )

    def _sense_of(self, page: Page) -> float:
        """How much likelier the text is than its characters in any order, plus a little for each."""
        text = "\n".join(line.text for line in page.lines if line.direction is None)
        code_points = code_points_of(text)
        contexts = np.array(self.language.contexts(text)[:-1], np.int64)
        in_context = self.language.features(contexts, self.language.tokens(code_points))[:, 0]
        gains = np.minimum(in_context - self.language.log_frequency(code_points), 4) + 2
        return float(gains[are_chinese(code_points)].sum())

    def read_scan(self, scan: Scan, known: Sequence[Char] = ()) -> Page:
        return self.read_page(scan.page(with_picture=False), self.parts(scan), known)

    def read_page(
        self,
        page: Page,
        parts: SomePages,
        known: Sequence[Char] = (),
        progress: Progress = quietly,
    ) -> Page:
        """Replace a page's lines. `known` characters by the same writer lend their examples."""
        return self.decode(page, self.build_lattices(page, parts, known, progress), known)

    def build_lattices(
        self,
        page: Page,
        parts: SomePages,
        known: Sequence[Char] = (),
        progress: Progress = quietly,
        draft: Draft | None = None,
    ) -> PageLattices:
        """The slow half of reading. It uses only confirmed characters, so pages need not take turns."""
        adapter, page_lattices = WriterAdapter(known), list[tuple[NormalisedPage, list[Lattice]]]()

        def lattice_of(
            normalised: NormalisedPage, typeset: list[Box], line: TextLine
        ) -> Lattice | None:
            line_image = straighten(normalised, line, self.segmenter).without(typeset)
            if not line_image.has_ink or shows_through(line_image, self.classifier):
                return None
            return scorers.lattice(
                line_image, scorers.infer(line_image), adapter, normalised.one_character, self._own
            )

        for index, normalised in enumerate(parts):
            if sum(line.length for line in normalised.lines) > MOST_CHARACTERS:
                raise TooMuchInkError(page.source, limit=MOST_CHARACTERS)
            scorers, lattices = self._scorers, list[Lattice]()
            typeset = [box.grown(4) for _, box, _ in embedded_on(page.embedded, normalised)]
            lines = [*normalised.lines, *lines_in_empty_cells(normalised)]
            results = self._workers.map(partial(lattice_of, normalised, typeset), lines)
            for done, lattice in enumerate(results, start=1):
                lattices += [lattice] if lattice else []
                if draft and lattice and lattice.line_image.line.score != OVERLOOKED:
                    draft(self._decoder.text_of(lattice))
                progress((index + done / (len(lines) + 1)) / len(parts))
            marks = watermarks([lattice.line_image for lattice in lattices])
            page_lattices.append(
                (normalised, [each for each, mark in zip(lattices, marks, strict=True) if not mark])
            )
        return page_lattices

    def decode(self, page: Page, page_lattices: PageLattices, known: Sequence[Char] = ()) -> Page:
        lines: list[Line] = []
        for normalised, lattices in page_lattices:
            blocks: list[Block] = []
            if lattices:
                masked = self._masked.result() if self._masked else None
                informed = self._decoder.inform(
                    lattices, known[-EXAMPLES_FROM_OTHER_PAGES:], masked
                )
                trellises = [row.trellis for row in informed]
                blocks = self._settle(
                    page, normalised, lattices, trellises, normalised.one_character
                )
            text_lines = [each.line_image.line for each in lattices]
            lines += arrange(
                *with_embedded(text_lines, blocks, page.embedded, normalised), normalised
            )
        first, seals = (
            page_lattices[0][0],
            tuple(seal for normalised, _ in page_lattices for seal in normalised.seals),
        )
        page = replace(
            page,
            unread=False,
            lines=tuple(lines),
            seals=seals,
            turns=first.turns,
            direction=first.direction,
            sheet=first.sheet if len(page_lattices) == 1 and not page.framing.regions else None,
            banknotes=(),
            uncounted=(),
        )
        return with_second_look(page)

    def read_box(
        self,
        page: Page,
        normalised: NormalisedPage,
        box: Box,
        before: Sequence[Char] = (),
        after: Sequence[Char] = (),
        one_character: bool = False,
    ) -> tuple[Char, ...]:
        """Read what a box holds: a line, or one character between those `before` and `after` it."""
        area = normalised.normalised_box(box)
        beside = (
            normalised.normalised_box(char.box)
            for char in (*before[-2:], *after[:2])
            if char.written
        )
        company = [
            area,
            *(each for each in beside if math.dist(each.centre, area.centre) < 3 * SIZE),
        ]
        whole = straighten(normalised, line_through(normalised, company), self.segmenter)
        line_image, in_company = whole.only([area]), whole.only(company)
        if not line_image.has_ink:
            return (Char("", box, 0.0, doubtful=True),) if one_character else ()
        lattice = self._scorers.lattice(
            line_image, self._scorers.infer(in_company), WriterAdapter(), one_character, self._own
        )
        texts = ("".join(char.written for char in chars) for chars in (before, after))
        (placed,) = self._settle(
            page, normalised, [lattice], [self._decoder.trellis(lattice, *texts)], one_character
        )
        return (replace(placed[0].char, box=box),) if one_character else finish_chars(placed)

    def _settle(
        self,
        page: Page,
        normalised: NormalisedPage,
        lattices: Sequence[Lattice],
        trellises: Sequence[Trellis],
        must_read: bool,
    ) -> list[Block]:
        """Take the best path through each row, and turn its edges into characters."""
        if must_read:
            trellises = [
                replace(each, scores=each.scores - 99 * (each.tokens == 0)) for each in trellises
            ]
        passage: list[Segment | str] = [trellises[0].before]
        on_line_images: list[Integers] = []
        for lattice, trellis, path in zip(
            lattices, trellises, self._decoder.paths(trellises), strict=True
        ):
            kept = without_dirt(lattice, path.edges)
            passage += "\n" if trellis.before == "\n" and on_line_images else ""
            chosen = lattice.candidates.take(lattice.owners[kept])
            inks = inks_of(lattice.line_image, lattice.slices, chosen)
            passage += [
                replace(segment, glyph=pack_glyph(normalise_glyph(ink)))
                for segment, ink in zip(
                    self._decoder.segments(lattice, trellis, replace(path, edges=kept)),
                    inks,
                    strict=True,
                )
            ]
            on_line_images.append(chosen.boxes)
        line_images = (lattice.line_image for lattice in lattices)
        corners = np.concatenate(
            list(map(LineImage.corners_of, line_images, on_line_images, strict=True))
        )
        if not len(corners):
            return [[] for _ in lattices]
        limits = np.array([page.width, page.height])
        boxes = boxes_around(np.clip(normalised.to_picture(corners), 0, limits))
        rescorings = rescore([*passage, trellises[-1].after], self.language, self.weights)
        chars = iter(to_chars(rescorings, boxes, self.weights))
        return [
            place([next(chars) for _ in each], lattice.line_image, each, lattice.spaces)
            for lattice, each in zip(lattices, on_line_images, strict=True)
        ]


@dataclass(frozen=True)
class WritingReader:
    """Reads the boxes that the user edits on a written page."""

    recogniser: Recogniser
    parts: NormalisedPages

    def read_char(
        self, page: Page, box: Box, before: Sequence[Char], after: Sequence[Char]
    ) -> Char:
        return self.recogniser.read_box(
            page, self.parts.at(box), box, before, after, one_character=True
        )[0]

    def read_line(self, page: Page, box: Box) -> Line:
        return Line(box, self.recogniser.read_box(page, self.parts.at(box), box))

    def ink_within(self, box: Box) -> float:
        return self.parts.at(box).ink_within(box)
