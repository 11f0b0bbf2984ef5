"""The parts of the window that its actions and menus work on."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from ..banknotes.commands import BanknoteCommands
from ..common.banner import Banner
from ..output.exporting import Output
from ..picture.canvas import Canvas
from ..picture.commands import PictureCommands
from ..proofing.check_panel import CheckPanel
from ..proofing.guide import Guide
from ..proofing.handwriting_menu import HandwritingMenu
from ..proofing.offer_panel import OfferPanel
from ..session.files import Files
from ..session.large_model import LargeModel
from ..session.preferences import Preferences
from ..session.store import Store
from ..training.own_models import OwnModels
from ..typed.editor import Editor
from ..typed.find_panel import FindPanel


@dataclass(frozen=True)
class Parts:
    window: QMainWindow
    store: Store
    files: Files
    banner: Banner
    canvas: Canvas
    picture_commands: PictureCommands
    banknote_commands: BanknoteCommands
    guide: Guide
    check_panel: CheckPanel
    handwriting_menu: HandwritingMenu
    output: Output
    own_models: OwnModels
    large_model: LargeModel
    preferences: Preferences
    text: Editor
    find_panel: FindPanel
    offer: OfferPanel
