"""Generate sets of pages, each a JPEG with a JSON file of its characters and boxes."""

import json
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from tengxie.engine.core.alphabet import CROSSED_OUT

from ..ink.hands import load_symbols
from ..ink.traces import Shape, load_writer
from ..sources import Sources, Split
from ..text.corpus import held_out_paragraphs
from ..text.templates import Papers
from . import paper
from .writing import HEIGHT, WIDTH, Scribe, Style, WrittenChar

CONDITIONS = ("clean", "tight", "ruled", "photo", "sealed", "turned")
# Without these, weights would be fitted to pages that the SVM finds far easier than real ones.
TUNING_CONDITIONS = (
    "careless",
    "scrawled",
    "coarse",
    "blotted",
    "amended",
    "squared",
    "cluttered",
    "faded",
)

TruePage = list[list[WrittenChar]]


def _style(condition: str, rng: np.random.Generator) -> Style:
    style = Style(
        size=rng.uniform(72, 98),
        gap=rng.uniform(0.07, 0.22),
        pitch=rng.uniform(1.55, 1.9),
        pen_width=rng.uniform(0.04, 0.065),
        stretch=rng.uniform(0.92, 1.1),
        narrowing=rng.uniform(0.6, 0.95),
        number_gap=rng.uniform(0.03, 0.13),
        mark_sizes=(0.15, 1.1),
    )
    match condition:
        case "tight":
            style = replace(style, number_gap=rng.uniform(-0.01, 0.04))
            return replace(style, gap=rng.uniform(-0.06, 0), pitch=rng.uniform(1.2, 1.35))
        case "ruled":
            return replace(style, slope=0.002)
        case "careless" | "scrawled":
            haste = 0.6 if condition == "careless" else 1.1
            style = replace(style, stretch=rng.uniform(0.9, 1.4), gap=rng.uniform(-0.08, 0.2))
            style = replace(
                style, narrowing=rng.uniform(0.45, 0.8), number_gap=rng.uniform(-0.04, 0.04)
            )
            return replace(
                style, unsteadiness=0.5 + haste / 2, joining=0.2, haste=haste, quirks=0.35
            )
        case "coarse" | "blotted":
            style = replace(
                style, gap=rng.uniform(-0.05, 0.12), number_gap=rng.uniform(-0.02, 0.05)
            )
            return replace(
                style, pen_width=0.075 if condition == "coarse" else 0.115, haste=0.4, quirks=0.15
            )
        case "squared":
            return replace(
                style, size=70, cell=1.45, pitch=1.85, slope=0, unsteadiness=0.8, quirks=0.2
            )
        case "cluttered" | "faded":
            return replace(style, unsteadiness=0.8, joining=0.2, quirks=0.25)
        case "amended":
            return replace(style, slips=0.035, pitch=2.0, printed_labels=True)
    return style


def make_page(
    shapes: dict[str, list[Shape]], paragraphs: list[str], condition: str, seed: int
) -> tuple[Image.Image, TruePage]:
    rng = np.random.default_rng(seed)
    style = _style(condition, rng)
    page = Scribe(shapes, style, seed).write(paragraphs)
    picture, transform = np.full((HEIGHT, WIDTH, 3), (250, 249, 245), np.uint8), np.eye(3)
    ink = paper.faded(page.ink, rng) if condition == "faded" else page.ink
    paper.lay_on(picture, ink, paper.BLUE if rng.random() < 0.3 else paper.BLACK)
    match condition:
        case "ruled":
            colour = [paper.BLACK, paper.RED, (110, 140, 190)][rng.integers(3)]
            paper.lay_on(picture, paper.rules(page, style.pitch * style.size, rng), colour)
            picture, transform = paper.turn(picture, rng.uniform(-1.5, 1.5))
        case "squared":
            paper.lay_on(picture, paper.squares(page, style.cell * style.size, rng), paper.BLACK)
            picture, transform = paper.turn(picture, rng.uniform(-8, 8), 0.4)
        case "cluttered":
            paper.lay_on(picture, paper.clutter(rng), paper.BLACK)
        case "sealed":
            paper.lay_on(picture, paper.seals(page, rng), paper.RED)
        case "photo":
            picture, transform = paper.photograph(picture, rng)
        case "turned":
            picture, transform = paper.turn(picture, 90 * rng.integers(1, 4) + rng.uniform(-4, 4))
        case "coarse" | "blotted":
            picture, transform = paper.turn(picture, 0, rng.uniform(12, 22) / style.size)
    for char in (char for line in page.lines for char in line):
        left, top, right, bottom = char.box
        corners = np.array([[[left, top], [right, top], [right, bottom], [left, bottom]]], float)
        moved = cv2.perspectiveTransform(corners, transform)[0]
        char.box = (*moved.min(axis=0).tolist(), *moved.max(axis=0).tolist())
    return Image.fromarray(picture), page.lines


def cached_pages(
    folder: Path, pages: Callable[[], Iterator[tuple[str, Image.Image, TruePage]]]
) -> list[Path]:
    if not (folder / "finished").exists():
        folder.mkdir(exist_ok=True)
        for name, picture, lines in pages():
            picture.save(folder / f"{name}.jpg", quality=88)
            truth = [[vars(char) for char in line] for line in lines]
            (folder / f"{name}.json").write_text(json.dumps(truth), encoding="utf-8")
        (folder / "finished").touch()
    return sorted(folder.glob("*.jpg"))


def generate_pages(sources: Sources, split: Split) -> list[Path]:
    """A page for each writer of the split in each condition, in text new to the language model."""
    return cached_pages(
        sources.cache(f"pages/{split.name.lower()}"), lambda: _pages(sources, split)
    )


def _pages(sources: Sources, split: Split) -> Iterator[tuple[str, Image.Image, TruePage]]:
    tuning, writers = split is Split.TUNE, sources.writers(split)
    conditions = (CONDITIONS + TUNING_CONDITIONS * tuning)[: sources.scaled(None, 2)]
    symbols = load_symbols(sources, split)
    papers = Papers("tuning" if tuning else "measuring", sources.paragraphs("places"), seed=1)
    prose = iter(textwrap.wrap("".join(held_out_paragraphs(sources, "encyclopedia")), 130))
    hands = [load_writer(sources.data / f"characters/strokes/{each}.npz") for each in writers]
    for place, writer in enumerate(writers):
        # Each writer wrote each character once. Were every repeat that one trace, the weights
        # would trust look-alike boxes far too much.
        mixed = [hands[place]] * 2 + [hands[place - 1], hands[place - 2]] * tuning
        shapes = symbols | {
            label: [hand[label] for hand in mixed if label in hand] for label in hands[place]
        }
        for index, condition in enumerate(conditions):
            paragraphs = papers.write()
            if tuning:
                paragraphs.insert(2, next(prose))
            yield (
                f"{condition}-{writer}",
                *make_page(shapes, paragraphs, condition, writer * 100 + index),
            )


def load_truth(picture: Path) -> TruePage:
    lines = json.loads(picture.with_suffix(".json").read_text(encoding="utf-8"))
    return [[WrittenChar(**char) for char in line] for line in lines]


def true_text(page: TruePage) -> str:
    lines = ("".join(char.text for char in line) for line in page)
    return "\n".join(lines).replace(CROSSED_OUT, "")
