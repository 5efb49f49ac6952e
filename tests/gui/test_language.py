"""The window in another language."""

import os
import re
import subprocess
import sys

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QTabBar, QWidget

from explorer.analysis.languages import export
from explorer.gui.shell import app
from explorer.gui.shell.language import install_language
from explorer.translation import untranslated
from tests.gui.places import every_place

# Types, chooses English and quits.
SCRIPT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from explorer.gui.shell import app, window

def look():
    for each in application.topLevelWidgets():
        if isinstance(each, window.MainWindow) and each.isVisible() and each.state.tokenizer:
            timer.stop()
            each.editor.insertPlainText("all ")
            each.languages.aboutToShow.emit()
            next(a for a in each.languages.actions() if a.text() == "English").trigger()
            said = "next start" in each.messages.label.text()
            print(ascii(each.tabs.bar.tabText(1)), said, each.editor.toPlainText())
            each.close()

application = QApplication([])
timer = QTimer(interval=50, timeout=look)
timer.start()
raise SystemExit(app.run(text=sys.argv[1] if sys.argv[1:] else None))
"""


@pytest.fixture(params=["ja", "zh_Hans"])
def language(request, qapp):
    install_language(request.param)
    yield request.param
    install_language("en")


def words_on(window):
    for widget in window.findChildren(QWidget):
        if isinstance(widget, QMenu):
            yield from (each.text() for each in widget.actions())
        elif not widget.isVisible():
            continue
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        elif isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        yield widget.accessibleName()


def test_every_view_is_translated_and_fits_a_small_screen(language, window, settle):
    app.start(window, None, None, "你好\u00a0世界")
    english = set()
    for _place in every_place(window):
        settle(window.state)
        english |= {each for each in words_on(window) if re.search("[a-z]{2} [a-z]{3}", each)}
    assert not {each for each in english if not re.search("[\u3040-\u9fff]", each)}
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 680
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") != "Cancel"

    results = window.show_tab("languages").session.results()
    with untranslated():
        expected = export.as_csv(results)
    assert export.as_csv(results) == expected and "Hindi" in expected


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not read these variables")
@pytest.mark.parametrize(
    ("variables", "title"), [({"LANG": "ja_JP.UTF-8"}, "学習"), ({"LANGUAGE": "fr:zh_CN"}, "训练")]
)
def test_the_window_follows_the_system_until_a_language_is_chosen(variables, title):
    plain = {name: value for name, value in os.environ.items() if not re.match("LC_|LANG", name)}
    environment = plain | {"LANG": "C.UTF-8"} | variables
    said = [
        subprocess.check_output([sys.executable, "-c", SCRIPT, *text], env=environment, timeout=120)
        for text in (["mine"], [])
    ]
    assert said[0].decode().strip() == f"{title!a} True all mine"
    assert said[1].decode().strip() == "'Train' False all all mine"
