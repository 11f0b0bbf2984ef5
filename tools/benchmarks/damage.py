"""Files damaged as copying, syncing and failing disks damage them. Also used by the tests."""

import io
import json
import zipfile
from collections.abc import Iterator
from typing import Any

from numpy.random import Generator

_ODD_VALUES: tuple[object, ...] = (
    None,
    -1,
    0,
    2**31,
    10**30,
    1e308,
    "",
    "../x",
    "\0<b>",
    [],
    {},
    [[]],
    [0, 0, 0, 0],
    True,
)


def damaged(rng: Generator, file: bytes) -> bytes:
    """Cut short, with a stretch lost or zeroed, or with a few bytes changed; often near the start."""
    content = bytearray(file)
    at = int(rng.integers(min(len(file), int(rng.choice([40, 400, len(file)])))))
    match rng.integers(5):
        case 0:
            del content[at:]
        case 1:
            del content[at : at + int(rng.integers(1, 200))]
        case 2:
            content[at : at + 512] = bytes(len(content[at : at + 512]))
        case 3:
            content[at : at + 4] = rng.bytes(4)
        case _:
            for place in rng.integers(len(file), size=8):
                content[place] ^= 1 << int(rng.integers(8))
    return bytes(content)


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    keys = (
        value
        if isinstance(value, dict)
        else range(min(len(value), 4))
        if isinstance(value, list)
        else ()
    )
    for key in keys:
        yield value, key
        yield from _slots(value[key])


def with_odd_value(rng: Generator, record: bytes) -> bytes:
    """Still JSON, so that it gets past the parser and tries our own checks."""
    slots = list(_slots(tree := json.loads(record)))
    by_name = {str(key): [each for each in slots if each[1] == key] for _, key in slots}
    alike = by_name[str(rng.choice(list(by_name)))]
    holder, key = alike[int(rng.integers(len(alike)))]
    holder[key] = _ODD_VALUES[int(rng.integers(len(_ODD_VALUES)))]
    return json.dumps(tree).encode()


def document_with_odd_value(rng: Generator, file: bytes) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(result, "w") as new:
        chosen = rng.choice([name for name in old.namelist() if name.endswith(".json")][:-1])
        for name in old.namelist():
            new.writestr(
                name, with_odd_value(rng, old.read(name)) if name == chosen else old.read(name)
            )
    return result.getvalue()
