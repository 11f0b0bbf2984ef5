"""Each stage from a picture to line images, on its own."""

import cv2
import numpy as np
import pytest
from helpers import printed
from tengxie.engine.imaging.ink import SOLID, rough_ink
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.segmentation.line_images import LINE_HEIGHT, straighten
from tengxie.engine.segmentation.normalise import normalise_page
from tengxie.engine.segmentation.outline import find_outline
from tengxie.engine.segmentation.page import SIZE
from tengxie.engine.segmentation.rows import find_rows

ROWS = [(60, 100 + 150 * row, "甲方将房屋租给乙方居住") for row in range(3)]


def test_the_outline_is_that_of_the_paper():
    photo = np.pad(np.asarray(printed(ROWS)[0]), ((90, 110), (130, 70), (0, 0)), constant_values=70)
    outline = find_outline(photo, rough_ink(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)))
    assert [*outline.min(axis=0), *outline.max(axis=0)] == pytest.approx(
        [130, 90, 1230, 790], abs=12
    )


@pytest.mark.parametrize(("size", "degrees"), [(22, 0), (44, 7), (80, 90)])
def test_any_page_gives_level_line_images_of_the_standard_size(svm, size, degrees):
    image = printed(ROWS, size)[0].rotate(degrees, expand=True, fillcolor="white")
    normalised = normalise_page(Scan.of(np.asarray(image)), svm.classifier)
    images = [straighten(normalised, row) for row in find_rows(normalised.ink, normalised.size)]
    assert len(images) == len(ROWS) and normalised.direction == pytest.approx(-degrees % 360, abs=1)
    for ys in (np.flatnonzero((each.ink > SOLID).any(axis=1)) for each in images):
        assert (np.ptp(ys), ys.mean()) == pytest.approx((SIZE, LINE_HEIGHT / 2), abs=6)
