"""What each scorer adds: leave it out, refit the other weights on the tuning pages, and measure."""

from collections import defaultdict

from tengxie.engine.decoding.look_alikes import LOOK_ALIKE_FEATURES
from tengxie.engine.decoding.score_features import SVM_FEATURES
from tengxie.engine.language.masked import MaskedLanguageModel, large_model_path
from tengxie.engine.recogniser import Recogniser

from ..models.search.fit import tuning_pages
from ..models.search.fit_gaps import fit_gaps
from ..models.search.fit_weights import fit_weights
from ..models.search.gains import lattices_of, make_examples
from ..models.sources import Sources
from .common import parse_sources, print_table, read_file, real_cases, recognisers
from .scoring import Tally

GROUPS = ("casia-pages", "handwriting/pages", "handwriting/lines")
# Look-alikes are found by the SVM's features, so they go when it does.
LEFT_OUT = {
    "the SVM": SVM_FEATURES + LOOK_ALIKE_FEATURES,
    "the n-gram model": ("language", "frequency", "pooled"),
    "look-alikes within the page": LOOK_ALIKE_FEATURES,
}


def error_rates(sources: Sources, *engines: Recogniser) -> list[str]:
    tallies: dict[tuple[str, Recogniser], Tally] = defaultdict(Tally)
    for case in (each for each in real_cases(sources) if each.group in GROUPS):
        for engine in engines:
            tallies[case.group, engine].add(case.truth, read_file(engine, case.path).text)
    return [" / ".join(f"{tallies[group, each].rate:.1%}" for each in engines) for group in GROUPS]


if __name__ == "__main__":
    data, engines = parse_sources(__doc__), recognisers()
    full, masked = engines["best"], MaskedLanguageModel(large_model_path())
    pages, pruner = tuning_pages(data, full.classifier, full.language), full.weights.pruner
    examples = make_examples(pages, lattices_of(full.classifier, full.language, pruner, True))
    rows = [
        ["nothing", *error_rates(data, full, engines["large"])],
        ["the line reader (`svm`)", *error_rates(data, engines["svm"])],
    ]
    for name, features in LEFT_OUT.items():
        weights = fit_weights(examples, full.language, pruner, without=features)
        small = Recogniser(large_model=False, weights=weights)
        large = Recogniser(weights=fit_gaps(examples, full.language, masked, weights))
        rows.append([name, *error_rates(data, small, large)])
    print_table(["Left out", *(f"CER, {group}" for group in GROUPS)], rows)
