"""One page saved in the ways that people really save it. Also used by the tests."""

import io
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps

_STORED_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT, 3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM, 5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90, 7: Image.Transpose.TRANSVERSE, 8: Image.Transpose.ROTATE_270,
}  # fmt: skip


def saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    usual = {} if kind == "TIFF" or image.mode == "1" else {"quality": 95}
    image.save(file, kind, **usual | options)
    return file.getvalue()


def _with_exif_turn(orientation: int, kind: str = "JPEG") -> Callable[[Image.Image], bytes]:
    exif = Image.Exif()
    exif[0x0112] = orientation
    return lambda image: saved(image.transpose(_STORED_TURNS[orientation]), kind, exif=exif)


def _on_nothing(image: Image.Image, colour: str) -> bytes:
    layer = Image.new("RGBA", image.size, colour)
    layer.putalpha(ImageOps.invert(ImageOps.autocontrast(image.convert("L"), (0, 50))))
    return saved(layer, "PNG")


def _sixteen_bits(image: Image.Image, order: str, kind: str) -> bytes:
    return saved(
        Image.fromarray((np.asarray(image.convert("L")).astype(int) * 257).astype(order)), kind
    )


def with_pixels(image: Image.Image, millions: float) -> Image.Image:
    scale = (millions * 1e6 / image.width / image.height) ** 0.5
    return image.resize(
        (round(image.width * scale), round(image.height * scale)), Image.Resampling.BICUBIC
    )


def _one_bit(image: Image.Image) -> bytes:
    """As a scanner would, at 300 dpi."""
    grey = with_pixels(ImageOps.autocontrast(image.convert("L"), (0.2, 50)), 8.7)
    return saved(
        grey.point(lambda level: 255 * (level > 165)).convert("1"), "TIFF", compression="group4"
    )


VARIANTS: dict[str, Callable[[Image.Image], bytes]] = {
    **{
        kind: lambda image, kind=kind: saved(image, kind)
        for kind in ("JPEG", "BMP", "GIF", "WEBP", "AVIF", "TIFF")
    },
    **{f"EXIF turn {each}": _with_exif_turn(each) for each in _STORED_TURNS},
    **{
        f"{kind} with EXIF turn 6": _with_exif_turn(6, kind)
        for kind in ("PNG", "WEBP", "AVIF", "TIFF")
    },
    "JPEG with malformed EXIF": lambda image: saved(image, "JPEG", exif=b"Exif\0\0garbled block"),
    "progressive JPEG, 1 dpi": lambda image: saved(image, "JPEG", progressive=True, dpi=(1, 1)),
    "PDF": lambda image: saved(image, "PDF", resolution=150),
    "PDF, 3000 dpi": lambda image: saved(image, "PDF", resolution=3000),
    **{
        f"CMYK {kind}": lambda image, kind=kind: saved(image.convert("CMYK"), kind)
        for kind in ("JPEG", "TIFF", "PDF")
    },
    "palette PNG": lambda image: saved(image.quantize(64), "PNG"),
    "16-bit PNG": lambda image: _sixteen_bits(image, "<u2", "PNG"),
    "16-bit TIFF, big-endian": lambda image: _sixteen_bits(image, ">u2", "TIFF"),
    "black on transparency": lambda image: _on_nothing(image, "black"),
    "white on transparency": lambda image: _on_nothing(image, "white"),
    "white on black": lambda image: saved(ImageOps.invert(image), "PNG"),
    "48 MP JPEG": lambda image: saved(with_pixels(image, 48), "JPEG"),
    "108 MP JPEG": lambda image: saved(with_pixels(image, 108), "JPEG"),
    "1-bit TIFF (lossy)": _one_bit,
    "messenger JPEG (lossy)": lambda image: saved(with_pixels(image, 1.2), "JPEG", quality=55),
}
