"""Carry stored embeddings over from an earlier feature network to the one that is shipped now."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import msgspec
import numpy as np

from ...core.arrays import Floats, unit_length
from ...core.model_files import SHIPPED_MODELS, load_arrays
from ..model import Char


@cache
def embedding_maps() -> Floats:
    """A fitted linear map for each earlier network, oldest first."""
    return load_arrays(SHIPPED_MODELS / "embeddings.npz", "embeddings")["maps"].astype(np.float32)


def shipped_network() -> int:
    """Feature networks are numbered from 0."""
    return len(embedding_maps())


def with_embedding(char: Char, embedding: Floats) -> Char:
    assert char.evidence
    stored = embedding.astype("<f2").tobytes()
    return replace(char, evidence=msgspec.structs.replace(char.evidence, embedding=stored))


def carried_over(chars: Sequence[Char], network: int) -> tuple[Char, ...]:
    if network == shipped_network():
        return tuple(chars)
    mapping = embedding_maps()[network]
    return tuple(
        with_embedding(char, unit_length(char.evidence.vector @ mapping)) if char.evidence else char
        for char in chars
    )
