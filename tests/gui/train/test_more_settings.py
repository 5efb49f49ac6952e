from explorer.training.settings import Settings


def test_the_form_gives_only_the_settings_that_the_model_has(window, settle):
    form = window.show_tab("train").controls.form
    settle(window.state)
    wanted = Settings(
        300, split="marks", balance=True, max_token_length=6, bos="<s>", eos="</s>", pad="<p>"
    )
    form.set_settings(wanted)
    assert form.settings() == wanted
    form.model.setCurrentIndex(form.model.findData("char"))
    assert form.settings() == Settings(300, "char", bos="<s>", eos="</s>", pad="<p>")
