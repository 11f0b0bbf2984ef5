"""Build an 8-bit ONNX network from BERT's published weights, without PyTorch."""

from collections.abc import Callable, Sequence

from ..core.arrays import Floats
from ..core.onnx_graphs import Graph, Tensor, in_eight_bits, port

_HEAD_WIDTH = 64
_MOST_LEVEL = 50  # under seven bits read nearly as well as eight, and pack smaller in the installer
_Rounded = tuple[str, Floats]  # the name of the levels, and their scales


class _Graph(Graph):
    """Each method adds an operation, and returns the name of its result."""

    def __init__(self, weights: Callable[[str], Floats]) -> None:
        super().__init__()
        self._weights = weights

    def rounded(self, weights: Floats) -> _Rounded:
        levels, scales = in_eight_bits(weights.T, _MOST_LEVEL)
        return self.constant(levels), scales

    def product(self, source: str, weights: _Rounded, bias: Floats) -> str:
        return self.add("DynamicQuantizeMatMul", source, *weights, "", bias)

    def dense(self, source: str, name: str) -> str:
        weights = self.rounded(self._weights(f"{name}.weight"))
        return self.product(source, weights, self._weights(f"{name}.bias"))

    def normalised(self, source: str, name: str) -> str:
        affine = (self._weights(f"{name}.LayerNorm.{each}") for each in ("gamma", "beta"))
        return self.add("LayerNormalization", source, *affine, epsilon=1e-12)

    def residual(self, source: str, branch: str, name: str) -> str:
        return self.normalised(self.add("Add", source, self.dense(branch, f"{name}.dense")), name)

    def embedded(self, words: _Rounded) -> str:
        levels, scales = self.add("Transpose", words[0]), words[1]
        chosen = self.add("Cast", self.add("Gather", levels, "tokens"), to=Tensor.FLOAT)
        chosen = self.add("Mul", chosen, self.add("Gather", scales[:, None], "tokens"))
        positions = self._weights("bert.embeddings.position_embeddings.weight")
        positions = positions + self._weights("bert.embeddings.token_type_embeddings.weight")[0]
        placed = self.add("Add", chosen, self.add("Gather", positions, "positions"))
        return self.normalised(placed, "bert.embeddings")

    def layer(self, states: str, name: str, heads: int, is_last: bool) -> str:
        wanted = self.add("Gather", states, "masks", axis=1) if is_last else states
        parts = {"query": wanted, "key": states, "value": states}
        inputs = (self.dense(each, f"{name}.attention.self.{part}") for part, each in parts.items())
        attended = self.add("MultiHeadAttention", *inputs, num_heads=heads)
        states = self.residual(wanted, attended, f"{name}.attention.output")
        widened = self.add("Gelu", self.dense(states, f"{name}.intermediate.dense"))
        return self.residual(states, widened, f"{name}.output")


def build_network(
    weights: Callable[[str], Floats], layers: int, vocabulary: Sequence[str]
) -> bytes:
    """From `tokens`, their `positions` and those of the `masks`, to each mask's log-probabilities."""
    # We never split a word into pieces, so half of the vocabulary can go.
    kept = [at for at, word in enumerate(vocabulary) if not word.startswith(("##", "[unused"))]
    graph, words = _Graph(weights), weights("bert.embeddings.word_embeddings.weight")[kept]
    rounded, heads = graph.rounded(words), words.shape[1] // _HEAD_WIDTH
    states = graph.embedded(rounded)
    for index in range(layers):
        states = graph.layer(states, f"bert.encoder.layer.{index}", heads, index == layers - 1)
    states = graph.add("Gelu", graph.dense(states, "cls.predictions.transform.dense"))
    states = graph.normalised(states, "cls.predictions.transform")
    logits = graph.product(states, rounded, weights("cls.predictions.bias")[kept])
    return graph.as_file(
        [*map(port, ("tokens", "positions", "masks"))],
        port(graph.add("LogSoftmax", logits), Tensor.FLOAT),
        {"vocabulary": "\n".join(vocabulary[at] for at in kept)},
    )
