"""Variants of clean pages, damaged files, kills, and input past the limits."""

import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from fpdf import FPDF
from PIL import Image
from rapidfuzz.distance import Levenshtein
from tengxie.engine.document.model import Document, Page
from tengxie.engine.document.storage.document_file import save_document
from tengxie.engine.pictures import scans_of_bytes
from tengxie.engine.recogniser import Recogniser

from ..models.pages.generate import generate_pages
from ..models.sources import Sources, Split
from .common import casia_pages, parse_sources, print_table
from .damage import damaged, document_with_odd_value
from .kills import work_lost_by_a_kill
from .processes import TENGXIE, run
from .scoring import scored
from .variants import VARIANTS, saved

SAMPLE = Path(__file__).parents[2] / "assets/samples/iou.jpg"


def variants(sources: Sources, recogniser: Recogniser) -> None:
    def text_of(file: bytes) -> str:
        return scored(recogniser.read_scan(next(scans_of_bytes(file, ""))).text)

    clean = [
        each for each in generate_pages(sources, Split.MEASURE) if each.name.startswith("clean")
    ]
    groups, shares = (
        {"Generated pages": clean[:4], "A scrawled CASIA page": [casia_pages(sources)[0].path]},
        [],
    )
    for paths in groups.values():
        images = [Image.open(path).convert("RGB") for path in paths]
        texts = [text_of(saved(image, "BMP")) for image in images]
        changes = (
            sum(
                Levenshtein.distance(text, text_of(make(image)))
                for text, image in zip(texts, images, strict=True)
            )
            for make in VARIANTS.values()
        )
        shares.append([f"{each / len(''.join(texts)):.1%}" for each in changes])
    print_table(["Characters changed by", *groups], zip(VARIANTS, *shares, strict=True))


def damaged_files(page: Page, folder: Path) -> None:
    rng, image = np.random.default_rng(0), Image.open(SAMPLE).crop((400, 60, 840, 330))
    save_document(Document((page,)), folder / "whole")
    document = (folder / "whole").read_bytes()
    files = {
        kind: saved(image, kind) for kind in ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "PDF")
    }
    files |= {
        "heic": (SAMPLE.parents[2] / "tests/pictures/line.heic").read_bytes(),
        "tif": saved(
            image.convert("1"),
            "TIFF",
            compression="group4",
            save_all=True,
            append_images=[image.convert("1")],
        ),
        "tengxie": document,
    }
    paths = [folder / f"{index}.{kind}" for index in range(100) for kind in files]
    for index, path in enumerate(paths):
        is_odd = path.suffix == ".tengxie" and index % 20 > 9
        path.write_bytes(
            document_with_odd_value(rng, document)
            if is_odd
            else damaged(rng, files[path.suffix[1:]])
        )
    result = run(*TENGXIE, "read", *paths, "-o", folder / "out.txt")
    lines = result.output.splitlines()
    outcomes = Counter(
        "Refused by name" if line.startswith("tengxie: ") and "no text" not in line else ""
        for line in lines
    )
    faults = sum("Traceback" in line or "fault in Tengxie" in line for line in lines)
    print_table(
        ["Damaged files", "Refused by name", "Tracebacks or own faults", "Exit status", "Seconds"],
        [[len(paths), outcomes["Refused by name"], faults, result.status, f"{result.seconds:.0f}"]],
    )


def kills(page: Page, folder: Path) -> None:
    document = Document(tuple(replace(page, id=f"{index:032x}") for index in range(20)))
    ages = []
    for index, seconds in enumerate(np.random.default_rng(0).uniform(0.3, 2.6, 100)):
        (own := folder / f"kill-{index}").mkdir()
        ages.append(work_lost_by_a_kill(document, own, seconds))
    print_table(
        ["Kills, each leaving every file whole", "Oldest correction lost"],
        [[len(ages), f"{max(ages):.2f} s"]],
    )


def limits(folder: Path) -> None:
    Image.new("1", (20_000, 20_000)).save(folder / "400 MP.png")
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (3508, 2480), np.uint8)).save(
        folder / "noise.png"
    )
    pdf = FPDF()
    for _ in range(2100):
        pdf.add_page()
    pdf.output(str(folder / "2,100 pages.pdf"))
    with zipfile.ZipFile(folder / "500 MB unpacked.tengxie", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", bytes(500 * 2**20))
    capped = ("sh", "-c", 'ulimit -v 2097152; exec "$@"', "sh", *TENGXIE, "read")
    results = {path.name: run(*capped, path) for path in sorted(folder.iterdir())}
    print_table(
        ["Under a 2 GB cap", "Exit status", "Seconds", "MB"],
        (
            [name, each.status, f"{each.seconds:.1f}", f"{each.megabytes:.0f}"]
            for name, each in results.items()
        ),
    )


if __name__ == "__main__":
    data, best = parse_sources(__doc__), Recogniser()
    scan = next(scans_of_bytes(SAMPLE.read_bytes(), "iou.jpg"))
    sample = best.read_page(scan.page(), best.parts(scan))
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        limits(Path(first))
        damaged_files(sample, Path(second))
        kills(sample, Path(second))
    variants(data, best)
