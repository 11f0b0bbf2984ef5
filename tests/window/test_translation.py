import ast
import re
from pathlib import Path

import tengxie.gui
from PySide6.QtCore import QTranslator
from tengxie.engine.core.errors import TengxieError
from tengxie.gui.common.language import ASSETS


def test_every_text_is_in_the_compiled_chinese_translation(application):
    texts = {error.template for error in TengxieError.__subclasses__()}
    for path in Path(tengxie.gui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                texts |= {each.value for each in node.args if isinstance(each, ast.Constant)}
    chinese = QTranslator()
    assert chinese.load(str(ASSETS / "translations/tengxie_zh_CN.qm")) and len(texts) > 100
    for text in texts:
        translated = chinese.translate("Tengxie", text)
        assert translated, text
        assert sorted(re.findall("{.*?}", translated)) == sorted(re.findall("{.*?}", text))
