"""`tengxie train`, `evaluate` and `study`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from ..engine.characters.own_model import KIND, load_model
from ..engine.core.errors import TengxieError
from ..engine.core.files import check_writable, make_folder, refuse_to_overwrite, write_file
from ..engine.core.model_files import save_arrays
from ..engine.export.targets import check_ending, check_target
from ..training import datasets, fit
from ..training.recipe import Progress, Recipe, Stage
from .messages import UsageError, tell, write_out


class _Complaints(list[TengxieError]):
    def __call__(self, error: TengxieError) -> None:
        tell(error)
        self.append(error)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    with tqdm(leave=False, disable=None, unit="") as bar:

        def show(stage: Stage, done: int, total: int | None) -> None:
            if bar.disable:
                return
            if bar.desc != stage:
                bar.desc, bar.total = stage, total
                bar.reset()
            bar.update(done - bar.n)

        yield show


def _make_report_folder(folder: Path) -> None:
    make_folder(folder)
    check_writable(folder / "report.html")


def train(options: Namespace) -> int:
    inputs = [each for path in options.datasets for each in (path, *path.rglob("*"))]
    for output, suffix in ((options.output, ".npz"), (options.onnx, ".onnx")):
        if output:
            refuse_to_overwrite(output, inputs)
            check_ending(output, suffix)
            check_target(output)
    if options.onnx and options.onnx.resolve() == options.output.resolve():
        raise UsageError("-o and --onnx must name different files")
    given = {
        name: getattr(options, name)
        for name in vars(Recipe())
        if getattr(options, name) is not None
    }
    complaints = _Complaints()
    with _progress_bar() as progress:
        dataset = datasets.load_dataset(
            options.datasets,
            complaints,
            lambda done: progress(Stage.READING, done, None),
            most_of_each=options.most_of_each,
        )
        tell(
            f"training on {len(dataset.names):,} pictures with {len(set(dataset.labels)):,} labels"
        )
        trained = fit.train(dataset, Recipe(**given), progress)
    save_arrays(options.output, KIND, **trained.arrays)
    if options.onnx:
        from ..training.onnx_file import onnx_file

        write_file(options.onnx, onnx_file(trained))
    recipe = trained.recipe
    settings = (
        f"{recipe.kernel} kernel, {recipe.strategy}, C {recipe.penalty:g}, gamma {recipe.gamma:.3g}"
    )
    trial = (
        ""
        if trained.trial_accuracy is None
        else f"; a trial on part of the data read {trained.trial_accuracy:.1%} of unseen pictures"
    )
    tell(f"wrote {options.output} ({settings}){trial}")
    return int(bool(complaints))


def evaluate(options: Namespace) -> int:
    from ..training import evaluate as evaluation

    model, complaints = load_model(options.model), _Complaints()
    _make_report_folder(options.output)
    with _progress_bar() as progress:
        dataset = datasets.load_dataset(
            [options.dataset],
            complaints,
            lambda done: progress(Stage.READING, done, None),
            for_testing=True,
        )
        result = evaluation.evaluate(model, dataset, progress)
    write_out(f"accuracy {result.accuracy:.2%} on {len(dataset.names):,} pictures\n".encode())
    title = f"{options.model.name} on {options.dataset.resolve().name}"
    tell(
        f"wrote {evaluation.write_report(result, dataset, len(model.labels), title, options.output)}"
    )
    return int(bool(complaints))


def study(options: Namespace) -> int:
    from ..training.study_hanzi import study_hanzi
    from ..training.study_mnist import study_mnist

    complaints = _Complaints()
    _make_report_folder(options.output)
    if options.experiment == "hanzi10":
        report = study_hanzi(options.dataset, complaints, tell)
    else:
        report = study_mnist(options.dataset, options.subset, tell)
    tell(f"wrote {report.save(options.output)}")
    return int(bool(complaints))
