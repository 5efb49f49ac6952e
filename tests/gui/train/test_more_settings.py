from PySide6.QtCore import Qt

from explorer.training.settings import Settings


def test_the_form_gives_only_the_settings_that_the_model_has(form):
    wanted = Settings(
        300, split="marks", balance=True, max_token_length=6, bos="<s>", eos="</s>", pad="<p>"
    )
    form.set_settings(wanted)
    assert form.settings() == wanted
    form.model.setCurrentIndex(form.model.findData("char"))
    assert form.settings() == Settings(300, "char", bos="<s>", eos="</s>", pad="<p>")


def test_the_rare_settings_are_reached_by_keys(form, qtbot):
    menu = form.more.menu()
    menu.popup(form.more.mapToGlobal(form.more.rect().bottomLeft()))
    assert menu.focusWidget() is form.split
    qtbot.keyClick(form.split, Qt.Key.Key_Down)
    qtbot.keyClick(form.split, Qt.Key.Key_Tab)
    assert form.settings().split == "gpt2" and menu.focusWidget() is form.min_frequency
    qtbot.keyClick(form.min_frequency, Qt.Key.Key_Escape)
    assert not menu.isVisible()
