import json
import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import play_money
import pytest
import toy_bert
from helpers import PICTURES
from hypothesis import settings
from PIL import Image
from tengxie.cli.main import main
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.language.masked import large_model_path
from tengxie.engine.pictures import load_scans
from tengxie.engine.recogniser import Recogniser

FETCHED = large_model_path()
os.environ["TENGXIE_MODELS"] = str(PICTURES)  # other tests must not depend on having fetched it

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def best():
    return Recogniser("best")


@pytest.fixture(scope="session")
def svm():
    return Recogniser("svm")


@pytest.fixture(scope="session")
def large():
    if not FETCHED.exists():
        pytest.skip("the large language model has not been fetched: run `tengxie models fetch`")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENGXIE_MODELS", str(FETCHED.parent))
        return Recogniser("best")


@pytest.fixture
def small_bert(tmp_path, monkeypatch):
    """A server that stands in for Hugging Face, with a tiny model of the same build."""
    with toy_bert.published(tmp_path, monkeypatch) as server:
        yield server


@pytest.fixture(scope="session", params=["best", "svm"])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def neat_file():
    return PICTURES / "neat.png"


@pytest.fixture(scope="session")
def neat(neat_file):
    return np.asarray(Image.open(neat_file).convert("RGB"))


@pytest.fixture(scope="session")
def neat_truth():
    """Lines of [character, left, top, right, bottom]."""
    return json.loads((PICTURES / "neat.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def neat_text(neat_truth):
    return "\n".join("".join(char[0] for char in line) for line in neat_truth)


@pytest.fixture(scope="session")
def neat_parts(best, neat):
    return best.parts(Scan.of(neat))


@pytest.fixture(scope="session")
def neat_page(best, neat_file, neat_parts):
    return best.read_page(next(load_scans(neat_file)).page(), neat_parts)


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(
            "the research data sets are not in ../shared/data, and may not be redistributed"
        )
    return folder


@pytest.fixture(scope="session")
def play_reader():
    """Knows the generated designs in place of real notes, and has the shipped serial models."""
    return play_money.fit_reader()


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
