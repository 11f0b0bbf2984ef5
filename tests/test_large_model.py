"""The large language model: fetching it, running it, and what it may and may not change."""

from itertools import pairwise

import numpy as np
import pytest
import toy_bert
from helpers import printed, read
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erf, log_softmax, softmax
from tengxie.engine.core.alphabet import code_points_of
from tengxie.engine.decoding.relearning import learn
from tengxie.engine.document.model import Document
from tengxie.engine.language.masked import MaskedLanguageModel, _questions, large_model_path


def exact_bert(words):
    """As the paper has it, in floats."""
    weights, tokens = toy_bert.weights(), [toy_bert.WORDS.index(each) for each in words]

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.gamma"] + weights[f"{name}.LayerNorm.beta"]

    def gelu(x):
        return x * (1 + erf(x / 2**0.5)) / 2

    word, position, kind = (
        weights[f"bert.embeddings.{each}_embeddings.weight"]
        for each in ("word", "position", "token_type")
    )
    x = norm(word[tokens] + position[: len(tokens)] + kind[0], "bert.embeddings")
    for layer in (f"bert.encoder.layer.{at}" for at in range(toy_bert.LAYERS)):
        parts = (
            np.hsplit(dense(x, f"{layer}.attention.self.{each}"), 2)
            for each in ("query", "key", "value")
        )
        heads = np.hstack([softmax(q @ k.T / 8, 1) @ v for q, k, v in zip(*parts, strict=True)])
        x = norm(x + dense(heads, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = gelu(dense(x, f"{layer}.intermediate.dense"))
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    x = norm(gelu(dense(x, "cls.predictions.transform.dense")), "cls.predictions.transform")
    return (x @ word.T + weights["cls.predictions.bias"])[words.index("[MASK]")]


def test_the_fetched_network_agrees_with_the_published_weights(small_bert, run):
    assert run("models", "fetch") == (0, f"{large_model_path()}\n", "")
    model = MaskedLanguageModel(large_model_path())
    ((_, answer),) = model.fill("今惜到币", {(1, 2): 1})
    expected = exact_bert(["[CLS]", "今", "[MASK]", "到", "币", "[SEP]"])[-8:]
    ours = answer[model.tokens(code_points_of("今借到人民币，。"))]
    assert log_softmax(ours) == pytest.approx(log_softmax(expected), abs=0.25)
    assert np.ptp(expected) > 2


def test_a_slight_doubt_is_asked_about_only_beside_a_real_one(small_bert, run):
    run("models", "fetch")
    doubts = {(10, 11): 0.6, (15, 16): 0.02, (80, 81): 0.5, (150, 151): 0.02}
    answers = MaskedLanguageModel(large_model_path()).fill("今借到人民币" * 30, doubts)
    assert [span for span, _ in answers] == [(10, 11), (15, 16), (80, 81)]


def test_nothing_is_downloaded_unasked_or_twice_or_when_a_folder_is_given(
    small_bert, run, neat_file
):
    assert run("read", neat_file)[0] == 0 and not large_model_path().exists()
    assert run("models", "fetch", "--from", small_bert.files)[0] == 0
    assert run("models", "fetch")[0] == run("read", neat_file)[0] == 0
    assert small_bert.asked == []


@pytest.mark.parametrize("from_folder", [False, True])
@pytest.mark.parametrize("fault", ["changed", "cut short", "too long", "missing"])
def test_a_file_that_is_not_the_published_one_leaves_nothing(small_bert, run, from_folder, fault):
    content = (path := small_bert.files / "model.safetensors").read_bytes()
    path.unlink()
    wrong = {"changed": content[:-1] + b"?", "cut short": content[:-9], "too long": content * 2}
    if fault in wrong:
        path.write_bytes(wrong[fault])
    status, _, message = run("models", "fetch", *("--from", small_bert.files) * from_folder)
    assert status == 1 and ("model.safetensors" in message or "could not be downloaded" in message)
    assert list(large_model_path().parent.iterdir()) == []


def test_a_damaged_model_is_named_and_can_be_fetched_again(small_bert, run, neat_file):
    large_model_path().parent.mkdir()
    large_model_path().write_bytes(b"damaged")
    status, _, message = run("read", neat_file)
    assert status == 1 and "fetch it again" in message
    assert run("read", neat_file, "--no-large-model")[0] == 0
    assert run("models", "fetch")[0] == run("read", neat_file)[0] == 0


@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 2)), unique=True))
def test_masks_that_are_asked_together_leave_text_between_them(starts):
    spans = [(start, start + length) for start, length in starts]
    groups = list(_questions(spans, 402))
    assert set(spans[:3]) <= {span for group in groups for span in group} <= set(spans)
    for group in groups:
        assert (
            all(b[0] - a[1] >= 2 for a, b in pairwise(group)) and group[-1][1] - group[0][0] < 130
        )


SMUDGED = "孩子发烧了妈妈赶紧带他去医院看病"


def test_it_reads_a_smudged_character_from_its_sentence_and_learning_keeps_that(best, large):
    image, draw = printed([(60, 80, SMUDGED)])
    draw.rectangle((60 + 44 * 8, 76, 60 + 44 * 9 - 2, 98), "white")
    assert read(best, image).text != SMUDGED
    page = read(large, image)
    asked = [char.text for _, char in page.places() if char.evidence.context]
    assert page.text == SMUDGED and "紧" in asked and len(asked) < len(SMUDGED) / 2
    assert learn(Document((page,)), large).text == SMUDGED


def test_it_has_no_say_within_a_number(large):
    image, _ = printed([(60, 80, "一年有366天，一天有25小时，圆周率是3.15")], 13)
    digits = [char for _, char in read(large, image).places() if char.text.isdigit()]
    assert "".join(char.text for char in digits) == "36625315"
    assert not any(char.evidence.context for char in digits)
