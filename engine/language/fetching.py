"""Fetch the large language model. This is the only code that uses the network, and only when asked."""

import hashlib
import os
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from urllib.request import urlopen

from safetensors import safe_open

from ..core.errors import DownloadError, WrongChecksumError, reading
from ..core.files import make_folder, write_file, writing
from .bert import build_network

_ADDRESS = "google-bert/bert-base-chinese/resolve/8f23c25b06e129b6c986331a13d8d025a92cf0ea"
_LAYERS = 12
FILES = {  # bytes and SHA-256
    "vocab.txt": (109_540, "45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c"),
    "model.safetensors": (
        411_553_788,
        "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
    ),
}
TOTAL_BYTES = sum(size for size, _ in FILES.values())
_PATIENCE = 20  # seconds
Progress = Callable[[int], object]  # told of each few more bytes; may raise CancelledError


def _copy_checked(source: BinaryIO, target: Path, progress: Progress) -> None:
    (left, checksum), digest = FILES[target.name], hashlib.sha256()
    with target.open("wb") as file:
        while left >= 0 and (chunk := source.read(2**18)):
            left -= len(chunk)
            digest.update(chunk)
            with writing(target.parent.parent):
                file.write(chunk)
            progress(len(chunk))
    if digest.hexdigest() != checksum:
        raise WrongChecksumError(target.name)


def _download(target: Path, progress: Progress) -> None:
    site = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    try:
        with urlopen(f"{site}/{_ADDRESS}/{target.name}", timeout=_PATIENCE) as response:
            _copy_checked(response, target, progress)
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError(site, cause=getattr(error, "reason", error)) from error


def fetch_large_model(target: Path, folder: Path | None, progress: Progress) -> None:
    """From Hugging Face, unless a `folder` has the two files."""
    make_folder(target.parent)
    with writing(target.parent), TemporaryDirectory(dir=target.parent) as scratch:
        vocabulary, weights = copies = [Path(scratch, name) for name in FILES]
        for copy in copies:
            if folder:
                with reading(folder / copy.name), (folder / copy.name).open("rb") as file:
                    _copy_checked(file, copy, progress)
            else:
                _download(copy, progress)
        words = vocabulary.read_text(encoding="utf-8").split("\n")[:-1]
        with safe_open(weights, "numpy") as tensors:
            network = build_network(tensors.get_tensor, _LAYERS, words)
    write_file(target, network, keep_beside=False)
