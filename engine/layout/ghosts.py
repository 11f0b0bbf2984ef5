"""Real characters that are not the page's text: those that show through, and watermarks."""

from collections.abc import Sequence
from statistics import median

from ..characters.classifier import Classifier
from ..segmentation.line_images import LineImage
from ..segmentation.orientation import is_mirrored

_FAINT = 100  # of 255; pencil may be as faint, so this alone decides nothing
_PALER = 0.7


def shows_through(line_image: LineImage, classifier: Classifier) -> bool:
    return (
        line_image.contrast < _FAINT
        and not line_image.columns
        and is_mirrored(line_image.ink, classifier)
    )


def watermarks(line_images: Sequence[LineImage]) -> list[bool]:
    """Which lines are aslant and paler than the text. Their clipped ends are as pale, but short."""
    level = [
        each.contrast for each in line_images if not each.line.is_steep and each.line.length > 3
    ]
    pale = _PALER * median(level or [0])
    aslant = [each.contrast for each in line_images if each.line.is_steep and each.contrast < pale]
    if len(aslant) < 2:  # one may be a note in pencil
        return [False] * len(line_images)
    return [
        each.contrast < pale and (each.line.is_steep or each.line.length <= 3)
        for each in line_images
    ]
