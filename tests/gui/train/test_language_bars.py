from explorer.training.settings import Settings


def test_a_balanced_run_shows_its_languages_at_the_step_on_show(window, settle, tmp_path):
    tab = window.show_tab("train")
    card = tab.language_bars

    def train(texts, balance=True):
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text(text)
        tab.controls.form.corpus.set_paths([tmp_path / f"{name}.txt" for name in texts])
        tab.set_settings(Settings(259, balance=balance))
        tab.train()
        settle(window.state)

    def bars_at(step):
        tab.go_to(step)
        settle(window.state)
        return [(bar.label, bar.figure) for bar in card.chart.bars]

    two = {"one": "xyxyxy", "two": "abababab"}
    train(two)
    assert not card.isHidden()
    assert bars_at(0) == [("one", "6 · 1.00×"), ("▶ two", "8 · 1.33×")]
    assert bars_at(1) == [("▶ one", "6 · 1.50×"), ("two", "4 · 1.00×")]
    assert "turn of two" in tab.explanation.text()

    # The three dearest have no pair that occurs twice, so the turn passes to the fourth.
    many = {f"n{n}": "abcdefghijklmnop"[:n] if n > 9 else "z" * n for n in range(4, 13)}
    train(many)
    assert [label for label, _ in bars_at(0)] == ["n12", "n11", "▶ n9", "n6", "n5", "n4"]
    assert "of 9 languages" in card.caption.text()

    train(two, balance=False)
    assert card.isHidden()
