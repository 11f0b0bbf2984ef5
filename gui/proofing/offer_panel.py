"""After a correction: the boxes that look the same, to be put right together."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout

from ..common.dialogs import plain_label
from ..common.language import tr
from ..picture.images import Images
from ..session.store import Store
from .guide import MOST_OFFERED, Guide
from .ink_view import InkView


class OfferPanel(QFrame):
    def __init__(self, store: Store, guide: Guide) -> None:
        super().__init__()
        self.setObjectName("offer")
        self.hide()
        self._store, self._guide = store, guide
        self._shown: object = None
        self._question = plain_label()
        self.accept, decline = QPushButton(tr("Change them too")), QPushButton(tr("Leave them"))
        heading, grid, layout = QHBoxLayout(), QGridLayout(), QVBoxLayout(self)
        heading.addWidget(self._question, 1)
        heading.addWidget(self.accept)
        heading.addWidget(decline)
        layout.addLayout(heading)
        layout.addLayout(grid)
        images = Images(self, longest_side=1400, kept=MOST_OFFERED)  # each may be from another page
        self._choices = [(InkView(images, QSize(24, 24)), QCheckBox()) for _ in range(MOST_OFFERED)]
        for column, (ink, tick) in enumerate(self._choices):
            ink.setFixedHeight(2 * self.fontMetrics().height())
            ink.setMaximumWidth(56)
            grid.setColumnStretch(column, 9)
            grid.addWidget(ink, 0, column)
            grid.addWidget(tick, 1, column)
        grid.setColumnStretch(MOST_OFFERED, 1)
        self.accept.clicked.connect(self.apply)
        decline.clicked.connect(guide.decline_offer)
        guide.updated.connect(self._refresh)

    def apply(self) -> None:
        if offer := self._guide.offer:
            self._guide.apply_offer(
                [
                    spot
                    for spot, (_, tick) in zip(offer[1], self._choices, strict=False)
                    if tick.isChecked()
                ]
            )

    def _refresh(self) -> None:
        offer = self._guide.offer
        self.setVisible(offer is not None)
        if offer is self._shown:
            return
        self._shown, (text, spots) = offer, offer or ("", [])
        self._question.setText(tr("These look the same. Are they “{0}” too?").format(text))
        for index, (ink, tick) in enumerate(self._choices):
            page = self._store.document.page(spots[index].page_id) if index < len(spots) else None
            ink.setVisible(page is not None)
            tick.setVisible(page is not None)
            ink.show_ink(page, [spot.place for spot in spots[index : index + 1]])
            if page:
                tick.setText(page.char_at(spots[index].place).text.replace("&", "&&"))
                tick.setChecked(True)
