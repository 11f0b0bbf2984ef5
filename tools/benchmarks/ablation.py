"""What each scorer adds: leave it out, refit the other weights on the tuning pages, and measure."""

from collections import defaultdict

from tengxie.engine.decoding.look_alikes import LOOK_ALIKE_FEATURES
from tengxie.engine.decoding.score_features import SVM_FEATURES
from tengxie.engine.recogniser import Recogniser

from ..models.search.fit import tuning_pages
from ..models.search.fit_weights import fit_weights, lattices_of, make_examples
from ..models.sources import Sources
from .common import parse_sources, print_table, read_file, real_cases
from .scoring import Tally

GROUPS = ("casia-pages", "handwriting/pages", "handwriting/lines")
# Look-alikes are found by the SVM's features, so they go when it does.
LEFT_OUT = {
    "the SVM": SVM_FEATURES + LOOK_ALIKE_FEATURES,
    "the language model": ("language", "frequency", "pooled"),
    "look-alikes within the page": LOOK_ALIKE_FEATURES,
}


def error_rates(recogniser: Recogniser, sources: Sources) -> list[str]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for case in (each for each in real_cases(sources) if each.group in GROUPS):
        tallies[case.group].add(case.truth, read_file(recogniser, case.path).text)
    return [f"{tally.rate:.1%}" for tally in map(tallies.__getitem__, GROUPS)]


if __name__ == "__main__":
    data, full = parse_sources(__doc__), Recogniser("best")
    pages, pruner = tuning_pages(data, full.classifier, full.language), full.weights.pruner
    examples = make_examples(pages, lattices_of(full.classifier, full.language, pruner, True))
    rows = [
        ["nothing (`best`)", *error_rates(full, data)],
        ["the line reader (`svm`)", *error_rates(Recogniser("svm"), data)],
    ]
    for name, features in LEFT_OUT.items():
        weights = fit_weights(examples, full.language, pruner, without=features)
        rows.append([name, *error_rates(Recogniser("best", weights=weights), data)])
    print_table(["Left out", *(f"CER, {group}" for group in GROUPS)], rows)
