"""Blocks: runs of characters along one line, with their places on the normalised page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..core.geometry import Box, enclose
from ..document.model import Char
from .paragraphs import Extent

_LABEL = re.compile(r"[□☑☒]|[^，。]{0,8}\D[：:]")


@dataclass(frozen=True)
class Placed:
    char: Char
    box: Box  # on the normalised page, turned so that its line runs rightwards
    size: float  # of its line's characters
    score: float = 0.0  # how sure the page network was of its line
    follows_space: bool | None = None  # by the line reader or the PDF, where either knows
    is_exact: bool = False  # a PDF's own text


Block = list[Placed]
Row = list[Block]  # side by side


def extent_of(block: Block) -> Extent:
    written = [each for each in block if not each.char.omission] or block
    return Extent(written[0].box.left, written[-1].box.right, written[0].size)


def gaps_in(block: Block) -> list[float]:
    return [(second.box.left - first.box.right) / first.size for first, second in pairwise(block)]


def split_at(block: Block, breaks: Sequence[bool]) -> list[Block]:
    starts = [0, *(index for index, here in enumerate(breaks, start=1) if here), len(block)]
    return [block[start:end] for start, end in pairwise(starts) if end > start]


def text_of(block: Block) -> str:
    return "".join(each.char.written for each in block)


def box_of_block(block: Block) -> Box:
    return enclose(each.box for each in block)


def is_labelled(block: Block) -> bool:
    """As a form's field or a signature is."""
    return bool(_LABEL.match(text_of(block)))
