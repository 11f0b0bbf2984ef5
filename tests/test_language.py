import numpy as np
import pytest
from tengxie.engine.core.alphabet import code_points_of
from tengxie.engine.language.conventions import conventional
from tengxie.engine.language.numerals import numeral_by_ink


def score(language, text):
    contexts = np.array(language.contexts(text)[:-1])
    return language.features(contexts, language.tokens(code_points_of(text)))[:, 0].sum()


def test_the_model_knows_household_papers(svm):
    assert score(svm.language, "今借到人民币") > score(svm.language, "令惜到人民巾") + 10


def test_the_model_has_no_opinion_on_digits_or_their_number(svm):
    assert (
        len({score(svm.language, f"共计{number}元") for number in ("3000", "30000", "7194")}) == 1
    )


@pytest.mark.parametrize("context", ["", "借", "今借到", "从未见过的龘"])
def test_probabilities_sum_to_about_one(svm, context):
    tokens = np.unique(svm.language.tokens(np.arange(32, 0xD800)))
    contexts = np.full(len(tokens), svm.language.context(context))
    assert np.exp(svm.language.features(contexts, tokens)[:, 0]).sum() == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize(
    ("readings", "ink", "by_language", "neighbours", "expected"),
    [
        ("柒叁", [0, -0.5], "叁", "币仟", "柒"),
        ("二三", [0, -0.5], "三", "月十", "二"),
        ("佰仟", [0, -0.5], "仟", "伍元", "佰"),
        ("3了", [0, -6], "了", "20", "3"),
        ("3了", [0, -6], "了", "到家", "了"),
        ("、.", [0, -0.5], ".", "15", "、"),
        ("二一", [0, -0.5], "一", "统起", "一"),
    ],
)
def test_ink_decides_between_numerals(readings, ink, by_language, neighbours, expected):
    assert (
        readings[numeral_by_ink(readings, np.array(ink), readings.index(by_language), neighbours)]
        == expected
    )


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        ("二0二O年", "二〇二〇年"),
        ("3〇〇0元", "3000元"),
        ("3、10万元", "3、10万元"),
        ("每月10、20", "每月10、20"),
        ("型号Fe2O3", "型号Fe2O3"),
        ("十二。二三年", "十二。二三年"),
        ("Rooms 100，200", "Rooms 100，200"),
        ("1、2019年起", "1、2019年起"),
        ('他说"好"', "他说“好”"),
        ("Hello，world！", "Hello,world!"),
    ],
)
def test_typing_conventions(read, typed):
    assert conventional(read) == typed


def test_a_row_of_dashes_is_no_cheaper_than_words(svm):
    assert score(svm.language, "期限：————") < score(svm.language, "期限：十一个月")
