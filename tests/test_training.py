import csv
import json
import re

import numpy as np
import onnx
import onnxruntime
import pytest
from helpers import place_of, printed
from own_data import write_folders, write_gnt, write_mnist, write_npz
from PIL import Image
from tengxie.engine.characters.own_model import OwnModel, load_own_model
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document
from tengxie.engine.document.storage.document_file import save_document
from tengxie.training.datasets import load_dataset
from tengxie.training.fit import train
from tengxie.training.onnx_file import onnx_file
from tengxie.training.recipe import Recipe
from tengxie.training.study_hanzi import CHARACTERS


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return write_folders(tmp_path_factory.mktemp("字"), "郃彧犇己", 8)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", "sigmoid"])
def test_our_model_onnx_and_scikit_learn_agree(tmp_path, kernel, strategy, classes):
    dataset = load_dataset([write_gnt(tmp_path / "a.gnt", "己已巳未"[:classes], 8)], print)
    trained = train(
        dataset, Recipe({"pixels": 1, "projections": 0.5}, 6 * (classes - 2), kernel, strategy)
    )
    model = OwnModel(trained.arrays)
    # Blends lie near the borders between classes, where a slip in either conversion would show.
    rng, known = np.random.default_rng(0), model.describer.describe(dataset.glyphs)
    features = (rng.dirichlet([0.1] * len(known), 300) @ known).astype(np.float32)
    expected = trained.machine.predict(trained.pca.transform(features) if trained.pca else features)
    session = onnxruntime.InferenceSession(exported := onnx_file(trained))
    onnx.checker.check_model(exported, full_check=True)
    assert len(set(expected)) == classes
    assert (model.svm.margins(features).argmax(axis=1) == expected).all()
    assert (session.run(["label"], {"X": features})[0].ravel() == expected).all()
    assert json.loads(session.get_modelmeta().custom_metadata_map["labels"]) == model.labels


def test_train_then_classify_read_and_evaluate(run, folders, tmp_path):
    model, unseen = tmp_path / "我的.model", write_folders(tmp_path / "unseen", "郃犇<", 3, seed=1)
    assert run("train", folders, "-o", model, "--search", "--onnx", tmp_path / "a.onnx")[0] == 0
    assert run("classify", unseen / "郃", "--model", model)[1].count(",郃,") == 3

    printed([(20, 20, "借款人：郃彧犇，合计三千元")], shape=(700, 90))[0].save(
        line := tmp_path / "line.png"
    )
    assert "郃彧犇" not in run("read", line, "--engine", "svm")[1]
    assert (
        run("read", line, "--engine", "svm", "--model", model)[1] == "借款人：郃彧犇，合计三千元\n"
    )

    assert run("evaluate", model, unseen, "-o", tmp_path / "report")[:2] == (
        0,
        "accuracy 66.67% on 9 pictures\n",
    )
    page = (tmp_path / "report/report.html").read_text(encoding="utf-8")
    assert (
        page.count("<figure>") == 3 and "&lt; →" in page and not re.search('src="(?!data:)', page)
    )
    rows = list(
        csv.DictReader(
            (tmp_path / "report/results.csv").read_text(encoding="utf-8-sig").splitlines()
        )
    )
    assert sorted(row["truth"] for row in rows if row["right"] == "1") == [*"犇犇犇郃郃郃"]


def test_idx_files_train_on_one_part_and_are_measured_on_the_other(run, tmp_path):
    mnist, model = write_mnist(tmp_path / "mnist", 5), tmp_path / "digits.npz"
    assert "50 pictures" in run("train", mnist, "-o", model)[2]
    assert run("evaluate", model, mnist, "-o", tmp_path)[1] == "accuracy 100.00% on 40 pictures\n"


def test_a_document_gives_only_what_was_confirmed(run, neat_page, tmp_path):
    page = correct(
        correct(neat_page, place_of(neat_page, "兰"), "𠮷"), place_of(neat_page, "借"), "借"
    )
    save_document(Document((page,)), tmp_path / "a.tengxie")
    assert run("train", tmp_path / "a.tengxie", "-o", tmp_path / "a.npz")[0] == 0
    assert load_own_model(tmp_path / "a.npz").labels == ["借", "𠮷"]


def test_bad_pictures_are_named_and_the_rest_are_trained_on(run, tmp_path):
    folder = write_folders(tmp_path / "data", "甲乙", 3)
    (folder / "丙").mkdir()
    (folder / "甲" / "broken.png").write_bytes(b"?")
    Image.new("L", (40, 40), 255).save(folder / "乙" / "blank.png")
    status, _, messages = run("train", folder, "-o", tmp_path / "a.npz")
    assert status == 1 and all(name in messages for name in ("丙", "broken.png", "blank.png"))
    assert load_own_model(tmp_path / "a.npz").labels == ["乙", "甲"]


def test_unusable_data_writes_no_model(run, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.gnt").write_bytes(write_gnt(tmp_path / "a.gnt", "甲乙", 2).read_bytes()[:-9])
    write_folders(tmp_path / "one", "甲", 3)
    for name, words in (
        ("empty", "no labelled"),
        ("cut.gnt", "damaged"),
        ("one", "at least two"),
        ("gone", "cannot be opened"),
    ):
        status, _, messages = run("train", tmp_path / name, "-o", tmp_path / "a.npz")
        assert status == 1 and words in messages and not (tmp_path / "a.npz").exists()


def test_a_model_never_replaces_its_data(run, tmp_path):
    before = (data := write_npz(tmp_path / "a.npz", "甲乙", 2)).read_bytes()
    assert run("train", data, "-o", data)[0] == 1 and data.read_bytes() == before


@pytest.mark.parametrize(
    ("experiment", "plots", "words"),
    [("hanzi10", 6, "gamma alone"), ("mnist", 4, "one against rest")],
)
def test_a_study_writes_its_report(run, tmp_path, experiment, plots, words):
    data = (
        write_mnist(tmp_path / "data", 4)
        if experiment == "mnist"
        else write_npz(tmp_path / "a.npz", CHARACTERS, 4)
    )
    assert run("study", experiment, data, "-o", tmp_path / "report")[0] == 0
    page = (tmp_path / "report/report.html").read_text(encoding="utf-8")
    assert page.count("<img") == plots and words in page


def test_a_model_never_replaces_another_data_set(run, tmp_path):
    first, second = (write_npz(tmp_path / name, "甲乙", 2) for name in ("a.npz", "b.npz"))
    before = first.read_bytes()
    assert run("train", "-o", first, second)[0] == 1 and first.read_bytes() == before


def test_a_set_split_into_train_and_test_is_used_so(tmp_path):
    write_folders(tmp_path / "train", "甲乙", 3)
    write_folders(tmp_path / "Test", "甲乙", 1)
    assert load_dataset([tmp_path], pytest.fail).labels == [*"乙乙乙甲甲甲"]
    assert load_dataset([tmp_path], pytest.fail, for_testing=True).labels == [*"乙甲"]


def test_a_folder_for_each_writer_is_no_label(tmp_path):
    for writer in ("妈妈", "writer 2"):
        write_folders(tmp_path / writer, "甲乙", 1)
    assert sorted(load_dataset([tmp_path], pytest.fail).labels) == [*"乙乙甲甲"]


def test_unseen_spaces_in_a_folders_name_are_no_part_of_its_label(tmp_path):
    for index, name in enumerate((" 甲", "甲\u3000", "\ufeff甲", "甲")):
        (write_folders(tmp_path / str(index), "甲", 1) / "甲").rename(tmp_path / name)
        (tmp_path / str(index)).rmdir()
    assert load_dataset([tmp_path], pytest.fail).labels == [*"甲甲甲甲"]
