"""Each stage from a line image to characters, on its own."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import printed
from tengxie.engine.characters.glyphs import normalise_glyph
from tengxie.engine.core.alphabet import code_points_of
from tengxie.engine.core.geometry import Box
from tengxie.engine.decoding.beam import TEMPERATURE, Trellis, best_paths
from tengxie.engine.decoding.candidates import glyphs_of, list_candidates, prune
from tengxie.engine.decoding.cuts import cut
from tengxie.engine.decoding.marginals import max_marginals
from tengxie.engine.decoding.rescoring import confidences, rescore, to_chars
from tengxie.engine.decoding.segments import Segment
from tengxie.engine.decoding.writer_adapter import WriterAdapter
from tengxie.engine.document.model import Char
from tengxie.engine.imaging.ink import stroke_width
from tengxie.engine.lines.reader import LineReader, installed_reader
from tengxie.engine.segmentation.line_images import LineImage
from tengxie.engine.segmentation.text_lines import TextLine

TEXT, PITCH = "明川借款", 44
NO_HINTS = np.zeros(0)


@pytest.fixture(scope="module")
def line():
    rows = [(12 + PITCH * at, 8, each) for at, each in enumerate(TEXT)]
    ink = 255 - np.asarray(printed(rows, 43, (200, 80))[0].convert("L"))
    return LineImage(
        ink,
        ink,
        np.zeros(200),
        np.zeros(200, bool),
        255,
        TextLine(np.array([[0, 40], [200, 40]]), 40),
        0,
        np.full(200, 40.0),
    )


def true_candidates(candidates):
    """For each character, the widest candidate that stays within its cell."""
    lefts, _, rights, _ = candidates.boxes.T
    cells = (10 + PITCH * at for at in range(len(TEXT)))
    inside = ((lefts >= cell) & (rights <= cell + PITCH + 2) for cell in cells)
    return np.array([np.argmax((rights - lefts) * each) for each in inside])


def segment(readings, scores, seed=0):
    embedding = np.random.default_rng(seed).normal(size=256).astype(np.float32)
    embedding /= np.linalg.norm(embedding)
    return Segment(
        embedding,
        code_points_of(readings),
        np.array(scores, float),
        0.0,
        readings[0],
        np.zeros(len(scores)),
    )


def test_stroke_width_follows_the_pen():
    thin, thick = np.zeros((2, 40, 200), np.uint8)
    thin[10:13, 10:190] = thick[10:16, 10:190] = 255
    assert stroke_width(thick) / stroke_width(thin) == pytest.approx(2, abs=0.1)
    assert stroke_width(thick > 0) == pytest.approx(stroke_width(thick))


def test_a_glyph_is_the_same_at_any_size_and_place(line):
    ink = line.ink[:, 100:144]
    moved = np.pad(ink.repeat(2, 0).repeat(2, 1), ((30, 0), (0, 50)))
    assert np.corrcoef(normalise_glyph(ink).ravel(), normalise_glyph(moved).ravel())[0, 1] > 0.9


def test_cuts_part_every_character_and_some_more(line):
    slices = cut(line.ink, NO_HINTS)
    assert len(slices.boxes) > len(TEXT)
    assert ((slices.boxes[:, 0] - 11) // PITCH == (slices.boxes[:, 2] - 13) // PITCH).all()


def test_the_pruner_drops_candidates_but_keeps_the_true_ones(svm, line):
    candidates = list_candidates(cut(line.ink, NO_HINTS), None)
    kept = prune(candidates, svm.weights.pruner(candidates.geometric_features), np.float64(9))
    assert set(true_candidates(candidates)) <= set(kept) and len(kept) < len(candidates.firsts)


def test_the_svm_names_whole_characters_and_rejects_pairs(svm, line):
    slices, classifier = cut(line.ink, NO_HINTS), svm.classifier
    candidates = list_candidates(slices, None)
    glyphs = glyphs_of(line, slices, candidates.take(true_candidates(candidates)))
    glyphs = np.append(glyphs, normalise_glyph(line.ink[:, 100:190])[None], axis=0)
    *named, pair = classifier.scores(classifier.features(glyphs)).argmax(axis=1)
    assert "".join(classifier.classes[each] for each in named) == TEXT
    assert pair == classifier.not_a_character


@pytest.mark.parametrize("path", [None, installed_reader()], ids=["quantised", "exact"])
def test_the_line_reader_peaks_on_each_character(line, path):
    frames = LineReader(path).read(line.ink)
    peaks = frames.peaks[frames.strengths > 0.5]
    assert "".join(map(chr, frames.code_points[frames.probabilities[peaks].argmax(axis=1)])) == TEXT
    assert ((frames.columns[peaks] - 12) // PITCH).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize(("before", "after", "text"), [("说", "白", "明"), ("", "潭", "日月")])
def test_the_beam_search_lets_context_choose_between_cuts(svm, before, after, text):
    tokens = svm.language.tokens(code_points_of("日月明"))
    trellis = Trellis(
        np.array([0, 1, 0]), np.array([1, 2, 2]), tokens, np.full(3, 3.0), before, after
    )
    (path,) = best_paths([trellis], svm.language, svm.weights.path)
    assert "".join("日月明"[each] for each in path.edges) == text


def test_rescoring_uses_both_sides_and_a_close_call_lowers_confidence(svm):
    passage = ["今", segment("惜借", [0, -1]), "到人民币。", segment("他她", [0, 0]), "说"]
    clear, close = rescore(passage, svm.language, svm.weights, choose=True)
    assert clear.ranking == "借惜" and clear.lead > close.lead
    # One at a time, since a close call also lowers the confidence of its neighbour.
    assert confidences([clear], svm.weights) > confidences([close], svm.weights)


def test_the_writer_adapter_lifts_only_ink_like_what_was_confirmed():
    taught, other = segment("翻酬", [0, -3]), segment("翻酬", [0, -3], seed=1)
    adapter = WriterAdapter([Char("酬", (0, 0, 1, 1), confirmed=True, evidence=taught.evidence())])
    assert [each.scores.argmax() for each in adapter.adapt([taught, other])] == [1, 0]


def test_a_confirmed_dot_teaches_nothing():
    evidence = segment(".，", [0, -3]).evidence()
    assert not WriterAdapter([Char("，", (0, 0, 1, 1), confirmed=True, evidence=evidence)]).size


def test_posteriors_are_those_of_summing_over_every_path(svm):
    readings, scores = "日曰月明", np.array([3.0, 4, 3, 1])
    tokens = svm.language.tokens(code_points_of(readings))
    trellis = Trellis(np.array([0, 0, 1, 0]), np.array([1, 1, 2, 2]), tokens, scores, "说", "")
    weights, paths = np.array([0.3, 0, 0]), [[0, 2], [1, 2], [3]]

    def odds(path):
        contexts = svm.language.contexts("说" + "".join(readings[each] for each in path))[1:-1]
        fluency = svm.language.features(np.array(contexts), tokens[path]) @ weights
        return np.exp((scores[path] + fluency).sum() / TEMPERATURE)

    through = [sum(odds(path) for path in paths if edge in path) for edge in range(4)]
    for best in best_paths([trellis] * 2, svm.language, weights):
        assert best.posteriors == pytest.approx(through / sum(map(odds, paths)))


def test_a_cut_knows_the_white_between_inks_whose_boxes_overlap():
    ink = np.zeros((80, 90), np.uint8)
    ink[20:24, 10:54] = ink[20:60, 20:24] = ink[57:60, 30:33] = ink[20:60, 60:64] = 255
    assert cut(ink, NO_HINTS).clearances[-2] * 40 == pytest.approx(6, abs=1)


def test_context_that_overrules_clear_ink_is_marked_and_offers_the_ink_first(best):
    passage = ["中国工商", segment("银报很", [0, -1, 9]), "行"]
    (char,) = to_chars(
        rescore(passage, best.language, best.weights), [Box(0, 0, 9, 9)], best.weights
    )
    assert (char.text, char.doubtful, char.alternatives[0]) == ("银", True, "很")


def test_max_marginals_give_the_best_path_through_each_edge():
    firsts, ends = np.array([0, 0, 1, 1, 2]), np.array([1, 2, 2, 3, 3])
    assert max_marginals(firsts, ends, np.array([1.0, 5, 2, 1, 1])).tolist() == [4, 6, 4, 2, 6]


@pytest.mark.parametrize(
    ("before", "readings", "after"),
    [
        ("出借人：李", "未末", "来"),
        ("今借到周", "人入", "民现金"),
        ("地址：北京市朝", "阳阴", "区"),
    ],
)
def test_in_a_name_clear_ink_wins_and_a_slight_lead_is_offered_first(best, before, readings, after):
    for lead, text in ((1, readings), (7, readings[::-1])):
        passage = [before, segment(readings + "大", [0, lead, 0.5]), after]
        rescorings = rescore(passage, best.language, best.weights)
        (char,) = to_chars(rescorings, [Box(0, 0, 9, 9)], best.weights)
        assert (char.text + char.alternatives[0], char.doubtful) == (text, True)


def test_in_a_name_the_best_of_poor_readings_is_only_offered(best):
    passage = ["出借人：", segment("王干", [-5, 2]), "秀兰"]
    (char,) = to_chars(
        rescore(passage, best.language, best.weights), [Box(0, 0, 9, 9)], best.weights
    )
    assert (char.text, char.alternatives[0], char.doubtful) == ("王", "干", True)


def test_a_comma_under_a_characters_edge_gets_a_slice_of_its_own():
    ink = np.zeros((80, 90), np.uint8)
    ink[20:24, 10:54] = ink[20:60, 20:24] = ink[57:60, 51:54] = 255
    assert cut(ink, NO_HINTS).boxes[-1].tolist() == [51, 57, 54, 60]


def test_the_century_of_a_date_is_never_doubtful(svm):
    unsure = [replace(segment(each + "7", [9, 0]), trust=-3.0) for each in "2026年3月"]
    chars = to_chars(rescore(unsure, svm.language, svm.weights), [Box(0, 0, 1, 1)] * 7, svm.weights)
    assert [char.doubtful for char in chars[:4]] == [False, False, True, True]
