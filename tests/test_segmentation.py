"""Lines are found whatever their size, shade or course, and what is not text stays out."""

import cv2
import numpy as np
import pytest
from helpers import error_rate, letters, place_of, printed, read
from PIL import Image, ImageChops, ImageFilter, ImageOps
from tengxie.engine.document.model import Framing, Omission
from tengxie.engine.imaging.ink import SOLID
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.segmentation import detection
from tengxie.engine.segmentation.curves import continuations, joined, trace_curves
from tengxie.engine.segmentation.line_images import straighten
from tengxie.engine.segmentation.networks import LINE_HEIGHT
from tengxie.engine.segmentation.overlooked import overlooked_lines
from tengxie.engine.segmentation.page import SIZE
from tengxie.engine.segmentation.rules import Rules
from tengxie.engine.segmentation.text_lines import TextLine

BODY = ["甲方把东街的仓库租给乙方存放粮食", "租金每年九千元分两次付清", "期满以后双方可以商量续租"]
TEXT = "".join(BODY)


def body(top=260, colour="black"):
    return printed([(200, top + 80 * at, text) for at, text in enumerate(BODY)], 40, colour=colour)


def together(*images):
    first, *others = images
    return ImageChops.multiply(first, together(*others)) if others else first


def test_curves_follow_a_slope_and_join_across_a_gap_but_not_to_a_neighbour():
    band = np.zeros((40, 120), np.float32)
    for ends in (((5, 8), (50, 11)), ((62, 12), (110, 15)), ((5, 20), (110, 27))):
        cv2.line(band, *ends, 1, 2)
    parts = trace_curves(band, 0.5)
    upper, lower = joined(parts, continuations(parts, np.full(len(parts), 9.0), 2, 0.4))
    assert len(parts) == 3 and np.ptp(upper.xs) == np.ptp(lower.xs)
    assert (upper.ys[0], lower.ys[-1]) == pytest.approx((8.5, 27.5), abs=1)


def test_a_title_of_four_times_the_body(engine):
    page = read(engine, together(body()[0], printed([(380, 50, "租约")], 160)[0]))
    assert page.text.splitlines() == ["租约", *BODY]


def test_pencil_beside_pen(engine):
    pencil = printed([(200, 520, "已经收到押金")], 40, colour=(185, 185, 185))[0]
    assert letters(read(engine, together(body()[0], pencil)).text) == TEXT + "已经收到押金"


def test_white_on_a_band_of_colour(engine):
    image, _ = body()
    title = printed([(30, 20, "仓库租用说明")], 40, (730, 80))[0].convert("L")
    image.paste(ImageOps.colorize(title, "white", (25, 70, 140)), (170, 140))
    assert letters(read(engine, image).text) == "仓库租用说明" + TEXT


@pytest.mark.parametrize("degrees", [90, 270])
def test_a_sideways_note_in_the_margin_comes_after_the_body(engine, degrees):
    image, _ = body()
    note = printed([(5, 5, "水电费用另外计算")], 40, (340, 52))[0]
    image.paste(note.rotate(degrees, expand=True), (60, 200))
    *lines, last = read(engine, image).lines
    assert [line.text for line in lines] == BODY
    assert (last.text, round(last.direction / 90)) == ("水电费用另外计算", 4 - degrees // 90)


def test_bent_lines(engine):
    flat = np.asarray(body()[0])
    ys, xs = np.indices(flat.shape[:2], np.float32)
    bent = cv2.remap(
        flat, xs, ys - 45 * np.sin(xs / 190), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    assert error_rate(TEXT, read(engine, bent).text) < 0.03


def test_squared_paper_is_neither_text_nor_table(engine):
    cells = [
        (108 + 56 * x, 108 + 76 * y, each)
        for y, text in enumerate(BODY)
        for x, each in enumerate(text)
    ]
    image, draw = printed([(x, y - 9, each) for x, y, each in cells], 40)
    for x, y in np.ndindex(17, 5):
        draw.rectangle((100 + 56 * x, 100 + 76 * y, 157 + 56 * x, 157 + 76 * y), None, (60,) * 3, 2)
    assert read(engine, image).text.splitlines() == BODY


def test_the_rules_of_a_table_are_found(svm):
    image, draw = printed([(90 + 250 * x, 100 + 90 * y, "材料") for x, y in np.ndindex(3, 2)])
    for step in range(4):
        draw.line((60, 76 + 90 * step, 810, 76 + 90 * step), "black", 2)
        draw.line((60 + 250 * step, 76, 60 + 250 * step, 346), "black", 2)
    (normalised,) = svm.parts(Scan.of(np.asarray(image)))
    for rules, axis, places in (
        (normalised.rules.level, 1, 76 + 90 * np.arange(4)),
        (normalised.rules.upright, 0, 60 + 250 * np.arange(4)),
    ):
        found = sorted(normalised.to_picture(rule)[:, axis].mean() for rule in rules)
        assert found == pytest.approx(places, abs=5)


def test_the_back_of_a_page_has_no_text(engine):
    back = ImageOps.mirror(body(colour=(195, 195, 195))[0]).filter(ImageFilter.GaussianBlur(1.2))
    assert read(engine, back).text == ""


def test_a_watermark_stays_out(best):
    marks = [(20 + 380 * x, 20 + 170 * y, "内部资料请勿外传") for x, y in np.ndindex(3, 4)]
    watermark = printed(marks, 36, colour=(180, 180, 180))[0].rotate(30, fillcolor="white")
    assert error_rate(TEXT, read(best, together(body()[0], watermark)).text) < 0.06


@pytest.mark.parametrize("offsets", [(0,), (-6, 6)], ids=["one line", "two lines"])
def test_a_struck_out_amount_is_left_out_and_can_be_restored(engine, offsets):
    image, draw = printed([(60, 80, "今收到货款"), (290, 84, "7600"), (410, 80, "5800元整")])
    for offset in offsets:
        draw.line((284, 103 + offset, 396, 99 + offset), "black", 2)
    page = read(engine, image)
    assert letters(page.text) == "今收到货款5800元整"
    struck = [char for _, char in page.places() if char.omission is Omission.CROSSED_OUT]
    assert struck and struck[-1].doubtful and page.char_at(place_of(page, "5")).doubtful


def test_a_line_that_the_edge_cuts_in_half_is_not_read(engine):
    assert read(engine, body()[0].crop((180, 282, 900, 400))).text == BODY[1]


def test_the_user_can_choose_columns_where_characters_stand_in_a_grid(svm):
    columns = ["立字据人张文", "借到小麦十石", "秋后如数归还", "恐怕日后无凭"]
    cells = [
        (400 - 66 * x, 40 + 62 * y, each)
        for x, text in enumerate(columns)
        for y, each in enumerate(text)
    ]
    scan = Scan.of(np.asarray(printed(cells)[0]))
    page = svm.read_page(scan.page(), svm.parts(scan, Framing(columns=True)))
    assert page.text.splitlines() == columns


def test_a_photograph_of_a_cat_has_no_text(engine):
    cat = pytest.importorskip("skimage.data").chelsea()
    assert read(engine, Image.fromarray(cat)).text == ""


def test_the_outline_is_that_of_the_paper(svm):
    photo = np.pad(np.asarray(body()[0]), ((90, 110), (130, 70), (0, 0)), constant_values=70)
    (normalised,) = svm.parts(Scan.of(photo))
    corners = [*normalised.outline.min(axis=0), *normalised.outline.max(axis=0)]
    assert corners == pytest.approx([130, 90, 1230, 790], abs=12)


@pytest.mark.parametrize(("size", "degrees"), [(22, 0), (44, 7), (80, 90)])
def test_any_page_gives_level_line_images_of_the_standard_size(svm, size, degrees):
    image = printed(
        [(60, 100 + 150 * at, text) for at, text in enumerate(BODY)], size, (1400, 700)
    )[0]
    (normalised,) = svm.parts(
        Scan.of(np.asarray(image.rotate(degrees, expand=True, fillcolor="white")))
    )
    images = [straighten(normalised, line, svm.segmenter) for line in normalised.lines]
    assert len(images) == len(BODY) and normalised.direction == pytest.approx(-degrees % 360, abs=1)
    for ys in (np.flatnonzero((each.ink > SOLID).any(axis=1)) for each in images):
        assert (np.ptp(ys), ys.mean()) == pytest.approx((SIZE, LINE_HEIGHT / 2), rel=0.25)


@pytest.mark.parametrize("degrees", [0, 180])
def test_a_page_that_is_mostly_numbers_is_set_upright(svm, degrees):
    rows = ["账号", "6222020012", "6228480033", "345678", "112233", "1200"]
    image = printed([(60, 60 + 70 * at, row) for at, row in enumerate(rows)], 40)[0].rotate(degrees)
    assert read(svm, image).text.split() == rows


@pytest.mark.parametrize("found", [2, 1])
def test_lines_that_the_page_network_overlooks_are_read_and_marked(best, monkeypatch, found):
    def fewer(*arguments, real=detection.find_text_lines):
        return sorted(real(*arguments), key=lambda line: line.points[0, 1])[:found]

    monkeypatch.setattr(detection, "find_text_lines", fewer)
    page = read(best, body()[0])
    assert page.text.splitlines() == BODY
    assert [all(char.doubtful for char in line.chars) for line in page.lines] == [
        at >= found for at in range(3)
    ]


def test_a_faint_dash_in_a_number_is_kept(best):
    image, draw = printed([(60, 80, "合同编号3172"), (352, 84, "4856")])
    draw.line((331, 103, 346, 103), (165,) * 3, 3)
    assert read(best, image).text == "合同编号3172-4856"


def test_a_note_beyond_the_margin_does_not_join_the_sentence_beside_it(best):
    rows = [(40, 260 + 80 * at, text) for at, text in enumerate([BODY[1], BODY[0], BODY[2]])]
    page = read(best, printed([*rows, (860, 340, "改为两年")], 40)[0])
    assert [line.text for line in page.lines[1:3]] == [BODY[0], "改为两年"]


def test_labelled_lines_do_not_flow_into_one_paragraph(best):
    rows = [
        "电话：0571-88110176转分机六号",
        "地址：东街十五号后院西边厢房",
        "户名：东街粮油食品商店总店部",
    ]
    page = read(best, printed([(60, 60 + 70 * at, row) for at, row in enumerate(rows)], 40)[0])
    assert [line.start for line in page.lines] == ["paragraph"] * 3


def test_a_title_that_touches_the_first_line_is_not_overlooked():
    view = np.full((90, 240, 3), 255, np.uint8)
    for left in range(20, 200, 20):
        cv2.rectangle(view, (left, 42), (left + 14, 56), 0, 1)
    cv2.rectangle(view, (100, 22), (114, 34), 0, 1)
    cv2.line(view, (117, 22), (117, 52), 0, 1)
    cv2.line(view, (107, 30), (117, 30), 0, 1)
    line = TextLine(np.array([[20, 49], [195, 49]], float), 18)
    (title,) = overlooked_lines(view, Rules(), [line], 18)
    assert np.abs(title.points - (109, 30)).max() < 12
