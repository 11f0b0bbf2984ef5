"""Small data sets of printed characters, in each form that `train` takes."""

import gzip
import struct

import numpy as np
from helpers import printed
from PIL import Image


def variants(character, count, seed=0):
    rng = np.random.default_rng([seed, ord(character)])
    for _ in range(count):
        image = printed([(14, -8, character)], 52, (80, 80))[0].convert("L")
        turned = image.rotate(rng.uniform(-12, 12), Image.Resampling.BILINEAR, fillcolor=255)
        yield np.asarray(turned.resize(rng.integers(50, 80, 2).tolist()))


def write_folders(folder, characters, count, seed=0):
    for character in characters:
        (folder / character).mkdir(parents=True)
        for index, grey in enumerate(variants(character, count, seed)):
            Image.fromarray(grey).save(folder / character / f"{index}.png")
    return folder


def write_gnt(path, characters, count):
    with path.open("wb") as file:
        for character in characters:
            for grey in variants(character, count):
                file.write(
                    struct.pack(
                        "<I2sHH", 10 + grey.size, character.encode("gbk"), *grey.shape[::-1]
                    )
                )
                file.write(grey.tobytes())
    return path


def write_npz(path, characters, count):
    greys = [grey for character in characters for grey in variants(character, count)]
    labels = np.repeat([ord(each) for each in characters], count)
    pixels = np.concatenate([grey.ravel() for grey in greys])
    np.savez(path, labels=labels, shapes=[grey.shape for grey in greys], pixels=pixels)
    return path


def write_mnist(folder, count):
    folder.mkdir()
    for seed, part in enumerate(("train", "t10k")):
        greys = [each for digit in "0123456789" for each in variants(digit, count - seed, seed)]
        pictures = 255 - np.stack([Image.fromarray(grey).resize((28, 28)) for grey in greys])
        labels = np.repeat(np.arange(10, dtype=np.uint8), count - seed)
        for name, array in (("images-idx3", pictures), ("labels-idx1", labels)):
            header = struct.pack(f">{1 + array.ndim}I", 0x800 + array.ndim, *array.shape)
            (folder / f"{part}-{name}-ubyte.gz").write_bytes(
                gzip.compress(header + array.tobytes())
            )
    return folder
