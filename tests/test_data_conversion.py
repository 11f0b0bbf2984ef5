"""Each public form of the training data becomes what the model builders read."""

import json
import struct

import numpy as np
from tengxie.training.datasets import npz_samples

from tools.data.__main__ import convert
from tools.models.sources import Sources, Split


def test_pen_strokes(tmp_path):
    points = [(100, 50), (340, 50), (-1, 0), (220, 20), (220, 80), (220, 140), (-1, 0), (-1, -1)]
    body = np.array(points, "<i2").tobytes()
    codes = ("十".encode("gbk")[::-1], b"t")
    (tmp_path / "1001-c.pot").write_bytes(
        b"".join(struct.pack("<H4sH", 8 + len(body), each, 2) + body for each in codes)
    )
    convert("strokes", [tmp_path], tmp_path / "data")
    arrays = np.load(tmp_path / "data/characters/strokes/1001.npz")
    assert "".join(map(chr, arrays["labels"])) == "十t"
    assert arrays["point_counts"].tolist() == [2, 3] * 2 and arrays["sizes"][0].tolist() == [
        240,
        120,
    ]
    assert arrays["points"][:5].tolist() == [[0, 15], [120, 15], [60, 0], [60, 30], [60, 60]]


def test_scans_keep_only_their_classes(tmp_path):
    records = (
        struct.pack("<I2sHH", 16, each.encode("gbk"), 3, 2) + bytes(range(6)) for each in "丁借"
    )
    (tmp_path / "1001-f.gnt").write_bytes(b"".join(records))
    convert("first100-train", [tmp_path / "1001-f.gnt"], tmp_path)
    ((_, label, grey),) = npz_samples(tmp_path / "characters/scans/first100-train.npz")
    assert (label, grey.tolist()) == ("丁", [[0, 1, 2], [3, 4, 5]])


def test_no_writer_or_text_is_on_both_sides(tmp_path):
    texts = {
        "001-P16.png": "春眠不觉晓处处闻啼鸟\n 夜来风雨声",
        "002-P16.png": "春眠不觉晓,处处闻啼鸟",
        "003-P17.png": "床前明月光",
    }
    (tmp_path / "images").mkdir()
    entries = []
    for name, text in texts.items():
        (tmp_path / "images" / name).touch()
        entries.append(
            {"image": f"para_zh_real_casia/images/{name}", "conversations": [{}, {"value": text}]}
        )
    (tmp_path / "handwritten_zh.json").write_text(json.dumps(entries))
    convert("casia-prose", [tmp_path / "handwritten_zh.json"], tmp_path / "data")
    prose = Sources(tmp_path / "data", tmp_path).prose
    assert [text for _, text in prose("casia-pages", Split.MEASURE)] == [
        "春眠不觉晓处处闻啼鸟\n夜来风雨声"
    ]
    assert [path.name for path, _ in prose("casia-pages", Split.TRAIN, Split.TUNE)] == [
        "003-P17.png"
    ]


def test_essays(tmp_path):
    (tmp_path / "imgs").mkdir()
    (tmp_path / "imgs/7_0001.jpg").touch()
    (tmp_path / "tgt_train.txt").write_text(
        "7_0001.jpg  今天U天晴。\n8_0001.jpg  没有图\n", "utf-8"
    )
    convert("essays", [tmp_path / "tgt_train.txt"], tmp_path / "data")
    ((path, text),) = Sources(tmp_path / "data", tmp_path).prose("essays", Split.MEASURE)
    assert path.exists() and text == "今天\ufffd天晴。"


def test_text(tmp_path):
    tree = [{"name": "甲省", "children": [{"name": "乙县", "children": [{"name": "丙镇"}]}]}]
    passages = {"data": [{"paragraphs": [{"context": "一段话。", "qas": []}]}]}
    (tmp_path / "a.json").write_text(json.dumps([tree, passages]))
    (tmp_path / "b.md").write_text("# 总则\n\n<!-- INFO -->\n**第一条**\t见[附件](x.md)\n", "utf-8")
    convert("laws", [tmp_path], tmp_path / "data")
    paragraphs = Sources(tmp_path / "data", tmp_path).paragraphs("laws")
    assert paragraphs == ["甲省乙县丙镇", "一段话。", "总则", "第一条 见附件"]
