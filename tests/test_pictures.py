import os

import numpy as np
import pytest
from fpdf import FPDF
from helpers import printed
from PIL import Image
from tengxie.engine.core import errors
from tengxie.engine.imaging.scans import Scan
from tengxie.engine.inputs import expand_folders
from tengxie.engine.pictures import load_scans, scans_of_bytes

from tools.benchmarks.variants import saved


@pytest.fixture(scope="module")
def image():
    return printed([(20, 20, "借条")], shape=(200, 90))[0]


def difference(file, image):
    (scan,) = scans_of_bytes(file, "名字 😀.jpg")
    page, picture = scan.page(), scan.level(0)
    assert (Scan.of_page(page).level(0) == picture).all() and (
        page.width,
        page.height,
    ) == image.size
    return np.abs(picture.astype(int) - np.asarray(image)).mean()


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "P"),
        ("PNG", "LA"),
        ("BMP", "RGB"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
        ("JPEG", "CMYK"),
        ("TIFF", "CMYK"),
    ],
)
def test_the_content_decides_how_a_file_is_read(image, kind, mode):
    assert difference(saved(image.convert(mode), kind), image) < 2


@pytest.mark.parametrize("order", ["<u2", ">u2"])
def test_sixteen_bits(image, order):
    deep = Image.fromarray((np.asarray(image.convert("L")).astype(int) * 257).astype(order))
    assert difference(saved(deep, "TIFF"), image) < 1


@pytest.mark.parametrize("colour", ["black", "white"])
def test_ink_on_transparency_is_read(svm, image, colour):
    layer = Image.new("RGBA", image.size, colour)
    layer.putalpha(Image.fromarray(255 - np.asarray(image.convert("L"))))
    assert svm.read_scan(next(scans_of_bytes(saved(layer, "PNG"), "a"))).text == "借条"


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_every_page_comes_in_order(svm, kind):
    pages = [
        printed([(20, 20, text)], shape=(300, 120))[0].convert("1", dither=False)
        for text in ("借条", "欠条", "收据")
    ]
    loaded = list(
        scans_of_bytes(saved(pages[0], kind, save_all=True, append_images=pages[1:]), "a")
    )
    assert [(scan.number, svm.read_scan(Scan.of_page(scan.page())).text) for scan in loaded] == [
        (1, "借条"),
        (2, "欠条"),
        (3, "收据"),
    ]


def test_a_locked_pdf_needs_its_password_and_a_restricted_one_does_not():
    def pdf(password):
        document = FPDF()
        document.add_page()
        document.set_encryption("owner", password, permissions=0)
        return bytes(document.output())

    with pytest.raises(errors.PasswordError):
        list(scans_of_bytes(pdf("secret"), "a.pdf"))
    assert (
        len(list(scans_of_bytes(pdf("secret"), "a.pdf", "secret")))
        == len(list(scans_of_bytes(pdf(""), "a.pdf")))
        == 1
    )


def test_bad_files_are_named_with_their_cause(tmp_path, neat_file):
    for name, content, expected in (
        ("空.png", b"", errors.DamagedPictureError),
        ("cut.png", neat_file.read_bytes()[:9000], errors.DamagedPictureError),
        ("cut.pdf", b"%PDF-1.7 ", errors.DamagedPictureError),
        ("words.jpg", b"not a picture", errors.NotAPictureError),
        ("vast.png", saved(Image.new("1", (15_000, 15_000)), "PNG"), errors.PictureTooLargeError),
        ("gone.png", None, errors.CannotOpenError),
    ):
        if content is not None:
            (tmp_path / name).write_bytes(content)
        with pytest.raises(expected, match=name):
            [scan.level(0) for scan in load_scans(tmp_path / name)]


def test_a_folder_is_taken_in_natural_order(tmp_path):
    for name in ("10.JPG", "2.jpg", "1.png", "notes.txt", "._2.jpg"):
        (tmp_path / name).touch()
    assert [path.name for path in expand_folders([tmp_path])] == ["1.png", "2.jpg", "10.JPG"]


def test_a_folder_gives_saved_work_and_pictures_under_any_name(tmp_path, image):
    (tmp_path / "IMG1").write_bytes(saved(image, "JPEG"))
    (tmp_path / "scan.2026").write_bytes(saved(image, "PDF"))
    (tmp_path / "work.tengxie").touch()
    (tmp_path / "README").write_text("no picture")
    names = [path.name for path in expand_folders([tmp_path])]
    assert names == ["IMG1", "scan.2026", "work.tengxie"]


@pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")
def test_a_linked_subfolder_is_followed_once(tmp_path):
    for name in ("inbox", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere/1.png").touch()
    (tmp_path / "inbox/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "inbox")
    assert list(expand_folders([tmp_path / "inbox"])) == [tmp_path / "inbox/link/1.png"]
