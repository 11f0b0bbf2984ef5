"""Files of the sizes that people bring, made from pages and pictures on which nothing was tuned."""

import shutil
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont
from tengxie.engine.export.pdf_font import FONT_FILE
from tengxie.training.datasets import npz_samples

from ..models.banknotes.photos import load_photos
from ..models.pages.generate import generate_pages
from ..models.sources import Sources, Split
from .variants import with_pixels

_A4 = (2480, 3508)


@dataclass(frozen=True)
class Inputs:
    """Each is made when first asked for, and kept in the work folder."""

    sources: Sources

    def _path(self, name: str) -> Path:
        (folder := self.sources.work / "inputs").mkdir(parents=True, exist_ok=True)
        return folder / name

    def pictures(self, kind: str, count: int, megapixels: float) -> Path:
        """A folder of generated contracts: `scans`, or `photos` of them on a table."""
        if not (folder := self._path(f"{kind}-{count}-{megapixels}")).exists():
            folder.mkdir()
            looks = ("photo",) if kind == "photos" else ("clean", "ruled", "sealed", "tight")
            pages = [
                each
                for each in generate_pages(self.sources, Split.MEASURE)
                if each.name.startswith(looks)
            ]
            for index, page in enumerate(islice(cycle(pages), count)):
                with_pixels(Image.open(page), megapixels).save(
                    folder / f"{index:04}.jpg", quality=90
                )
        return folder

    def real(self, name: str) -> Path:
        """The pictures in one of DATA's folders, without their labels."""
        if not (folder := self._path(name.replace("/", "-"))).exists():
            ignored = shutil.ignore_patterns("*.txt", "*.tsv", "*.json", "*.md")
            shutil.copytree(self.sources.data / name, folder, ignore=ignored)
        return folder

    def pdf(self, count: int) -> Path:
        if not (path := self._path(f"{count}.pdf")).exists():
            pdf, scans = FPDF(format="A4"), sorted(self.pictures("scans", 20, 8.7).iterdir())
            for index, scan in enumerate(islice(cycle(scans), count)):
                pdf.add_page()
                # A trailing difference keeps the writer from storing a repeated picture only once.
                pdf.image(
                    scan.read_bytes() + bytes(index), 0, 0, pdf.w, pdf.h, keep_aspect_ratio=True
                )
            pdf.output(str(path))
        return path

    def dense_page(self) -> Path:
        """About 1,500 printed characters."""
        if not (path := self._path("dense.png")).exists():
            text = "".join("".join(self.sources.paragraphs("encyclopedia")[::25][:12]).split())
            image, font = Image.new("L", _A4, 255), ImageFont.truetype(FONT_FILE, 54)
            for row in range(40):
                ImageDraw.Draw(image).text(
                    (200, 190 + 78 * row), text[38 * row : 38 * row + 38], 0, font
                )
            image.save(path)
        return path

    def banknotes(self, count: int) -> Path:
        if not (folder := self._path(f"notes-{count}")).exists():
            folder.mkdir()
            photos = [each for each in load_photos(self.sources) if each.source == "tinymind"]
            for index, photo in enumerate(islice(cycle(photos), count)):
                shutil.copy(photo.path, folder / f"{index:04}.jpg")
        return folder

    def characters(self, count: int) -> Path:
        if not (folder := self._path(f"characters-{count}")).exists():
            folder.mkdir()
            samples = npz_samples(self.sources.data / "characters/scans/first100-test.npz")
            for index, sample in enumerate(islice(cycle(samples), count)):
                Image.fromarray(sample.grey).save(folder / f"{index:05}.png")
        return folder
