"""Pages as people bring them come out as the clean page does."""

import json
import re

import cv2
import numpy as np
import pytest
from helpers import PICTURES, error_rate, letters, page_of, place_of, printed, read
from PIL import Image, ImageDraw
from tengxie.engine.core.alphabet import CROSSED_OUT, is_chinese
from tengxie.engine.core.errors import NoiseError
from tengxie.engine.core.geometry import Box, box_around, transform_points
from tengxie.engine.decoding.decoder import Decoder
from tengxie.engine.document.model import Alignment, Framing, Omission, Page, Start
from tengxie.engine.imaging.scans import Scan


def share_boxed(page, truth, transform=np.eye(3)):
    found = [char.box for _, char in page.places()]
    true = [Box(*char[1:]) for line in truth for char in line if is_chinese(char[0])]
    moved = [box_around(transform_points(box.corners, transform)) for box in true]
    return np.mean([any(box.overlap(each) > 0.6 for each in found) for box in moved])


def test_a_handwritten_page_gives_its_text_and_boxes(engine, neat, neat_text, neat_truth):
    page = read(engine, neat)
    assert error_rate(neat_text, page.text) < 0.025
    assert share_boxed(page, neat_truth) > 0.97
    assert "（￥30000元），" in page.text.replace("\n", "")
    assert all(char.alternatives and 0 <= char.confidence <= 1 for _, char in page.places())


def test_title_indents_and_signature_blocks_are_recorded(neat_page):
    title, opening, second, *_, borrower, scorer, date = neat_page.lines
    assert (title.text, title.alignment) == ("借条", Alignment.CENTRE)
    assert (opening.indent, opening.start, second.start) == (2, Start.PARAGRAPH, Start.CONTINUES)
    assert (borrower.text[:3], scorer.text[:3], scorer.start) == (
        "借款人",
        "见证人",
        Start.BESIDE,
    )
    assert date.alignment is Alignment.RIGHT


def test_touching_characters_and_crowded_lines(engine, neat_text):
    page = read(engine, Image.open(PICTURES / "tight.png").convert("RGB"))
    assert error_rate(neat_text, page.text) < 0.06
    first = place_of(page, "￥")
    figure = page.lines[first.line].chars[first.char + 1 :]
    # No zero vanishes, and one that is misread is marked.
    assert all(
        char.text == digit or char.doubtful for char, digit in zip(figure, "30000", strict=False)
    )
    assert re.search(r"￥\d{5}\s?元", page.text)


@pytest.mark.parametrize("degrees", [2, -5, 10, 90, 180, 270, 97])
def test_a_turned_page_keeps_its_order_and_its_boxes_lie_on_the_ink(
    best, neat, neat_text, neat_truth, degrees
):
    turn = cv2.getRotationMatrix2D((620, 625), degrees, 1) + np.array([[0, 0, 100], [0, 0, 100]])
    page = read(best, cv2.warpAffine(neat, turn, (1450, 1450), borderMode=cv2.BORDER_REPLICATE))
    assert error_rate(neat_text, page.text) < 0.025
    assert share_boxed(page, neat_truth, np.vstack([turn, (0, 0, 1)])) > 0.93


def test_a_slanting_photo_on_a_table_under_a_shadow(best, neat, neat_text, neat_truth):
    corners = np.float32([[420, 300], [3300, 480], [3650, 3700], [200, 3500]])
    slant = cv2.getPerspectiveTransform(
        np.float32([[0, 0], [1240, 0], [1240, 1250], [0, 1250]]), corners
    )
    photo = cv2.warpPerspective(neat, slant, (3900, 4000), borderValue=(90, 60, 40))
    shade = cv2.blur(
        cv2.circle(np.full((400, 390), 255, np.uint8), (260, 150), 90, 130, -1), (15, 15)
    )
    page = read(
        best, cv2.multiply(photo, cv2.resize(np.dstack([shade] * 3), (3900, 4000)), scale=1 / 255)
    )
    assert error_rate(neat_text, page.text) < 0.025
    assert share_boxed(page, neat_truth, slant) > 0.93


def test_ruled_lines_are_not_read(engine, best, neat, neat_text, neat_truth):
    ruled = neat.copy()
    for line in neat_truth:
        ruled[(y := int(np.median([char[4] for char in line])) - 2) : y + 2, 40:-40] = 40
    # The foot of a 2 lies wholly in the rule, and only the line reader gets to see it.
    assert error_rate(neat_text, read(engine, ruled).text) < (0.025 if engine is best else 0.06)


@pytest.mark.parametrize("colour", [(215, 45, 50), (240, 160, 160)], ids=["strong", "faded"])
def test_text_under_a_seal_and_a_fingerprint(best, neat, neat_text, colour):
    stamp, draw = printed([(240, 850, "合同专用章")], 40, (1240, 1250), colour)
    draw.ellipse((210, 770, 470, 1030), outline=colour, width=8)
    draw.ellipse((760, 270, 850, 390), fill=colour)
    page = read(best, cv2.multiply(neat, np.asarray(stamp), scale=1 / 255))
    assert error_rate(neat_text, page.text) < 0.025
    assert len(page.seals) == 2


@pytest.mark.parametrize("colour", [(110, 110, 110), (90, 110, 190)], ids=["grey", "blue"])
def test_a_photocopied_seal_stays_out_of_the_text(best, colour):
    lines = ["以上条款双方均已同意", "经办人：周文斌", "二〇二五年六月"]
    writing, _ = printed([(80, 60 + 110 * at, each) for at, each in enumerate(lines)])
    stamp, draw = printed([(330, 120, "远航"), (300, 228, "物流公司")], 36, colour=colour)
    draw.ellipse((250, 95, 500, 345), outline=colour, width=7)
    page = read(best, cv2.multiply(np.asarray(writing), np.asarray(stamp), scale=1 / 255))
    assert page.text.split() == lines


def test_red_handwriting_survives(best, neat, neat_text):
    partly = neat.copy()
    partly[500:, :, 0] = np.maximum(partly[500:, :, 0], 225)
    assert error_rate(neat_text, read(best, partly).text) < 0.025


def test_light_writing_on_a_dark_ground(best, neat, neat_text):
    assert error_rate(neat_text, read(best, 255 - neat).text) < 0.025


def test_crossings_out_are_left_out_and_insertions_put_in(best, neat_text):
    truth = json.loads((PICTURES / "amended.json").read_text(encoding="utf-8"))
    crossed = [Box(*char[1:]) for line in truth for char in line if char[0] == CROSSED_OUT]
    page = read(best, Image.open(PICTURES / "amended.png").convert("RGB"))
    scribbled, lightly_crossed = (
        max((char for _, char in page.places()), key=lambda char: char.box.overlap(box))
        for box in crossed
    )
    assert scribbled.omission is Omission.CROSSED_OUT
    assert lightly_crossed.omission or lightly_crossed.doubtful
    assert "未还，愿按每月" in page.text and error_rate(neat_text, page.text) < 0.025


def test_a_crossing_out_within_an_amount_is_marked(best):
    image, draw = printed([(60, 80, "今收到人民币叁仟"), (470, 80, "捌佰元整")])
    draw.text((418, 66), "伍", "black", font=draw.getfont().font_variant(size=44))
    draw.line([(416 + step * 4, 80 + step % 2 * 44) for step in range(12)], "black", 3)
    page = read(best, image)
    assert letters(page.text) == "今收到人民币叁仟捌佰元整"
    (crossed,) = (char for _, char in page.places() if char.omission)
    assert crossed.doubtful and page.char_at(place_of(page, "捌")).doubtful


@pytest.mark.parametrize("character", "川儿明三一八小")
def test_one_character_that_falls_apart_stays_one(engine, character):
    assert read(engine, printed([(20, 0, character)], 90, (130, 140))[0]).text == character


def test_columns_run_down_and_from_right_to_left(engine):
    columns = ["立卖地契约人因家中急用", "情愿将自己田地出卖", "恐后无凭立字为据"]
    rows = [
        (500 - 110 * at, 40 + 50 * down, each)
        for at, text in enumerate(columns)
        for down, each in enumerate(text)
    ]
    assert read(engine, printed(rows)[0]).text.splitlines() == columns


def test_a_ruled_table_keeps_rows_and_columns(best):
    cells = [["品名", "数量", "金额"], ["水泥", "120", "3600"], ["钢筋", "45", "18000"]]
    image, draw = printed(
        [
            (90 + 230 * x, 100 + 90 * y, text)
            for y, row in enumerate(cells)
            for x, text in enumerate(row)
        ]
    )
    for step in range(4):
        draw.line((60, 76 + 90 * step, 750, 76 + 90 * step), "black", 2)
        draw.line((60 + 230 * step, 76, 60 + 230 * step, 346), "black", 2)
    assert [row.split("\t") for row in read(best, image).text.splitlines()] == cells


def test_an_empty_blank_stays_evident_and_a_filled_one_is_no_dash(best):
    image, draw = printed(
        [
            (50, 60, "甲方："),
            (230, 60, "王建国"),
            (50, 170, "乙方："),
            (50, 280, "双方经协商达成如下协议，共同遵守。"),
        ]
    )
    for y in (102, 212):
        draw.line((180, y, 440, y), "black", 2)
    first, second, _ = read(best, image).text.replace(" ", "").splitlines()
    assert (first, second.rstrip("_")) == ("甲方：王建国", "乙方：") and second.count("_") > 3


@pytest.mark.parametrize(
    "text",
    [
        "借款金额为1000000元",
        "二〇二六年十月一日",
        "請將這份合約書寄給陳先生",
        "担保人：李喆、王堃",
        "产品名称为Blue Sky Model",
    ],
)
def test_numbers_dates_rare_and_foreign_forms_come_through(best, text):
    assert read(best, printed([(30, 30, text)], shape=(800, 110))[0]).text == text


def test_an_unusual_amount_is_not_made_usual(engine):
    text = "人民币柒仟玖佰叁拾陆元贰角，二月三十九日"
    assert read(engine, printed([(30, 30, text)], shape=(1000, 110))[0]).text == text


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 700)])
def test_blank_paper_has_no_text(engine, shape):
    grain = np.random.default_rng(0).normal(235, 3, (*shape, 1)).repeat(3, 2).astype(np.uint8)
    assert read(engine, grain).lines == ()


def test_a_chosen_region_is_all_that_is_read(best, neat, neat_page):
    line = neat_page.lines[-3]
    framing = Framing(corners=tuple(map(tuple, line.box.grown(14).corners.astype(int).tolist())))
    page = best.read_page(Page("", 1, 1240, 1250), best.parts(Scan.of(neat), framing))
    assert page.text == line.text


def test_a_scribbled_signature_is_marked_rather_than_lost(best):
    image, _ = printed([(50, 60, "本协议一式两份，双方签字以后生效。"), (50, 170, "借款人：")])
    scrawl = np.random.default_rng(1).integers((250, 160), (340, 220), (14, 2))
    ImageDraw.Draw(image).line([tuple(point) for point in scrawl.tolist()], "black", 3)
    on_scrawl = [
        char for _, char in read(best, image).places() if char.box.left > 240 and char.box.top > 140
    ]
    assert any(char.doubtful or char.omission is Omission.CROSSED_OUT for char in on_scrawl)


def test_real_handwriting(engine, best, shared_data):
    path = shared_data / "handwriting/pages/casia-741-P14.png"
    page = read(engine, Image.open(path).convert("RGB"))
    truth = path.with_suffix(".txt").read_text(encoding="utf-8")
    assert error_rate(truth, page.text) < (0.11 if engine is best else 0.2)


def test_a_picture_of_noise_is_refused(svm):
    noise = np.random.default_rng(0).integers(0, 256, (2000, 1500, 3), np.uint8)
    with pytest.raises(NoiseError):
        read(svm, noise)


@pytest.mark.parametrize(
    "text",
    [
        "3、10万元在验收合格后付清。",
        "付款日为每月10、20",
        "房号101，102",
        "金额为12,500元",
        "上午10:30交货",
    ],
)
def test_marks_between_digits_come_through_as_written(best, text):
    assert read(best, printed([(30, 30, text)], shape=(800, 110))[0]).text == text


def test_two_numbers_side_by_side_stay_two(best):
    image, _ = printed([(30, 30, "数量为250"), (290, 32, "36个")], shape=(800, 110))
    assert read(best, image).text == "数量为250 36个"


@pytest.mark.parametrize(
    "text",
    [
        "本月结余-264.70元，上月-0.85元",
        "共计￥150,000.00元",
        "工期3-5天，签于2024-03-18",
        "违约金按3‰计算，利率≤4.35%",
        "温度-5℃，坡度15°，误差±2",
        "依据云建字〔2019〕305号通知",
        "12×35=420元，占比1/3",
        "他说：“好吧……明天——再来。”",
        "付款：□现金 ☑转账",
    ],
)
def test_signs_are_read(best, text):
    before, tick, after = text.partition("☑")
    image, draw = printed([(30, 30, before), (320, 30, "□" * len(tick) + after)], shape=(900, 110))
    if tick:
        draw.line([(328, 55), (339, 71), (364, 29)], "navy", 3)
    assert read(best, image).text == text


@pytest.mark.parametrize("text", ["07//400<+3", "00320001-68030000"])
def test_small_printed_codes_are_read_by_their_ink(best, text):
    assert read(best, printed([(20, 20, "密码区：" + text)], 15, (300, 60))[0]).text.endswith(text)


def test_a_list_of_labelled_names_is_not_read_as_one_sentence(best):
    image, _ = printed(
        [
            (60, 60 + 80 * at, each)
            for at, each in enumerate(["出借人：黄全龙", "担保人：周全山", "见证人：田美"])
        ]
    )
    (part,) = best.parts(Scan.of(np.asarray(image)))
    ((_, lattices),) = best.build_lattices(page_of(""), [part])
    rows = Decoder(best.language, best.weights).inform(lattices)
    assert [row.trellis.before for row in rows] == ["\n"] * 3
