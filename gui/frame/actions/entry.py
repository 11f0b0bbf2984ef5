"""A row of the table of actions."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...session.store import Store


@dataclass(frozen=True)
class Entry:
    text: str
    run: Callable[[], object]
    keys: str = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], object] | None = None
    visible: Callable[[], object] = lambda: True
    short: str = ""  # for its button, if the text is too long
    icon: str = ""  # if it is not named as the action is


def on_page(store: Store, entries: dict[str, Entry]) -> dict[str, Entry]:
    """Enabled only while a page is shown."""

    def guarded(entry: Entry) -> Entry:
        return replace(entry, enabled=lambda: store.page and entry.enabled())

    return {name: guarded(entry) for name, entry in entries.items()}


def shows_banknotes(store: Store) -> bool:
    return bool(store.page and store.page.shows_banknotes)
