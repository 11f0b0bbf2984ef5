"""A tiny BERT with random weights, published as the real one is."""

import hashlib
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
from safetensors.numpy import save_file
from tengxie.engine.language import fetching

WORDS = ["[PAD]", "[unused1]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##a", *"今借到人民币，。"]
WIDTH, LAYERS = 128, 2


def weights():
    embeddings = {"word": len(WORDS), "position": 512, "token_type": 2}
    shapes = {f"bert.embeddings.{k}_embeddings.weight": (n, WIDTH) for k, n in embeddings.items()}
    products, norms = (
        ["cls.predictions.transform.dense"],
        ["bert.embeddings", "cls.predictions.transform"],
    )
    for layer in (f"bert.encoder.layer.{at}" for at in range(LAYERS)):
        products += [f"{layer}.attention.self.{each}" for each in ("query", "key", "value")]
        products += [
            f"{layer}.{each}.dense" for each in ("attention.output", "intermediate", "output")
        ]
        norms += [f"{layer}.attention.output", f"{layer}.output"]
    for name in products:
        shapes |= {f"{name}.weight": (WIDTH, WIDTH), f"{name}.bias": WIDTH}
    shapes |= {f"{name}.LayerNorm.{each}": WIDTH for name in norms for each in ("gamma", "beta")}
    rng = np.random.default_rng(0)
    return {
        name: rng.normal(name.endswith("gamma"), 0.1, shape).astype(np.float32)
        for name, shape in (shapes | {"cls.predictions.bias": len(WORDS)}).items()
    }


@contextmanager
def published(folder, monkeypatch):
    (files := folder / "published").mkdir()
    (files / "vocab.txt").write_bytes("".join(f"{each}\n" for each in WORDS).encode())
    save_file(weights(), files / "model.safetensors")
    for name in fetching.FILES:
        content = (files / name).read_bytes()
        monkeypatch.setitem(
            fetching.FILES, name, (len(content), hashlib.sha256(content).hexdigest())
        )

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            server.asked.append(path)
            return str(files / path.split("/")[-1])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = files, []
        monkeypatch.setattr(fetching, "_LAYERS", LAYERS)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("TENGXIE_MODELS", str(folder / "models"))
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
