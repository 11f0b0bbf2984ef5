"""A file as people really save it reads like a clean one."""

import json

import numpy as np
import pytest
from helpers import PICTURES, error_rate, printed, read
from PIL import Image, ImageOps
from tengxie.engine.pictures import load_scans, scans_of_bytes

from tools.benchmarks.variants import VARIANTS


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_reads_like_the_clean_page(best, neat, neat_page, name):
    scan = next(scans_of_bytes(VARIANTS[name](Image.fromarray(neat)), "页 😀.JPG"))
    page = best.read_scan(scan)
    assert error_rate(neat_page.text, page.text) < (0.03 if "lossy" in name else 0.01)
    title, clean_title = page.lines[0].chars[0].box, neat_page.lines[0].chars[0].box
    assert np.divide(title, page.width / neat_page.width) == pytest.approx(clean_title, abs=5)


def test_heic(svm):
    assert svm.read_scan(next(load_scans(PICTURES / "line.heic"))).text == "今借到人民币"


def test_a_blackboard_on_a_light_wall(best, neat, neat_page):
    picture = ImageOps.expand(ImageOps.invert(Image.fromarray(neat)), 250, (200, 195, 185))
    assert error_rate(neat_page.text, read(best, picture).text) < 0.03


def test_a_long_screenshot_is_read_to_its_end(svm):
    rows = [(30, 100 + 880 * index, f"第{index + 2}条本合同一式两份") for index in range(60)]
    page = read(svm, printed(rows, 36, (600, 53_000))[0])
    assert error_rate("".join(text for _, _, text in rows), page.text) < 0.01
    assert page.lines[-1].box.top == pytest.approx(rows[-1][1], abs=6)


def test_small_dense_print(svm):
    text = "甲乙双方经友好协商就房屋租赁事宜达成如下协议本合同一式两份双方各执一份自签字之日起生效"
    rows = [(60, 60 + 46 * row, (text * 2)[3 * row : 3 * row + 40]) for row in range(14)]
    page = read(svm, printed(rows, 38, (2480, 3508))[0])
    assert error_rate("".join(each for _, _, each in rows), page.text) < 0.03


def test_like_forms_are_read_in_chosen_regions_and_named_by_their_text(run, tmp_path):
    (forms := tmp_path / "forms").mkdir()
    for index, name in enumerate(("王秀兰", "李建国", "王秀兰")):
        rows = [
            (40, 40, "收款收据"),
            (40, 250, name),
            (40, 400, "不要这行字"),
            (600, 560, "三月五日"),
        ]
        printed(rows)[0].resize((1100 + 110 * index, 700 + 70 * index)).save(forms / f"{index}.png")
    regions = ("--region", "0,30,50,48", "--region", "50,75,100,95")
    assert run("read", forms, *regions, "--each-into", tmp_path / "out", "--format", "json")[0] == 0
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == [
        "李建国_三月五日",
        "王秀兰_三月五日",
        "王秀兰_三月五日 (2)",
    ]
    page = json.loads((tmp_path / "out/李建国_三月五日.json").read_text(encoding="utf-8"))
    assert [line["text"] for line in page["lines"]] == ["李建国", "三月五日"]
