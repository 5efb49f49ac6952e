from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog
from transformers import AutoTokenizer

from explorer.cli.main import main
from explorer.training.recipe import present_day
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


def test_the_recipe_gives_a_folder_that_passes_check(tab, form, pick, done, tmp_path):
    form.corpus.select("english")
    form.recipe.click()
    assert form.settings() == present_day(form.vocab_size.value())
    tab.controls.train()
    done()
    pick(tab.use, "model folder")
    (chooser := tab.findChildren(QFileDialog)[-1]).fileSelected.emit(str(tmp_path))
    chooser.reject()
    done()
    assert main(["check", "--vocab", str(tmp_path)]) == 0
    theirs, messages = AutoTokenizer.from_pretrained(tmp_path), [{"role": "user", "content": "12"}]
    prompt = theirs.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    assert prompt == "<|im_start|>user\n12<|im_end|>\n<|im_start|>assistant\n"


def test_a_template_comes_from_a_file_and_cut_words_are_named(tab, form, train, window, tmp_path):
    train(Settings(300), "தமிழ் மொழி தமிழ்")
    assert "combining marks of Tamil" in window.messages.label.text()
    (path := tmp_path / "mine.jinja").write_text("{{ messages }}")
    form.template.setCurrentIndex(form.template.count() - 1)
    form.template.activated.emit(form.template.currentIndex())
    (chooser := window.findChildren(QFileDialog)[-1]).fileSelected.emit(str(path))
    chooser.reject()
    assert form.settings().chat_template == "{{ messages }}" and path in window.state.inputs().paths
