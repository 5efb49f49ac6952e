from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from explorer.engine.stages.added_tokens import AddedToken
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.vocabularies import sources


def test_an_example_opens_in_compare_with_its_switches(window, qtbot, settle, tmp_path):
    a, vocabularies = sources.load(sources.STARTER), window.state.vocabularies
    vocabularies.use(a)
    tab = window.show_tab("vocabulary")
    assert tab.show_compared()
    view = tab.panels.built["diff"]
    assert view.invitation.isVisible()
    vocabularies.add(OpenVocabulary(replace(a, name="copy")))
    settle(window.state)
    assert view.verdict.text() == "No difference was found."
    vocabularies.add(wrapped := OpenVocabulary(replace(a, name="wrapped", prefix_ids=(5,))))
    (data := tmp_path / "rows.csv").write_text("id,body\n1,one\n2,two\n")
    view.chooser.open([data])
    settle(window.state)
    assert view.other.currentText() == "wrapped"
    assert [each.verdict for each in view.findings.findings] == [
        "Data set",
        "BOS and EOS",
        "What was compared",
    ]
    qtbot.keyClick(view.findings.buttons[0], Qt.Key.Key_Return)
    settle(window.state)
    explore = window.explore
    assert explore.isVisible()
    assert (explore.editor.toPlainText(), explore.views.current) == ("Hello", "compare")
    assert explore.text.encoder.add_special
    vocabularies.remove(wrapped.tokenizer)
    assert view.job.result is None
    window.show_tab("vocabulary")
    settle(window.state)
    assert view.job.result.same


def test_all_added_tokens_are_copied(window, settle):
    a, vocabularies = sources.load(sources.STARTER), window.state.vocabularies
    ids = range(len(a.vocabulary), len(a.vocabulary) + 20)
    added = (*a.added_tokens, *(AddedToken(f"<new{id_}>", id_) for id_ in ids))
    vocabularies.use(a)
    vocabularies.add(OpenVocabulary(replace(a, name="more", added_tokens=added)))
    view = window.show_tab("vocabulary").panels.show_panel("diff")
    settle(window.state)
    menu = view.findings.findChild(QPushButton).menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    settle(window.state)
    assert QApplication.clipboard().text().split() == list(map(str, ids))
