"""How long work tells of its progress, and is stopped."""

from collections.abc import Callable, Collection, Iterator

Progress = Callable[[float], None]  # told the share done; may raise CancelledError


def quietly(share: float) -> None:
    pass


def reported[Item](items: Collection[Item], progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item
