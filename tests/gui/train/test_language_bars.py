from explorer.training.settings import Settings


def test_a_balanced_run_shows_its_languages_at_the_step_on_show(tab, train, go_to, tmp_path):
    card = tab.bars.languages

    def train_on(texts, balance=True):
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text(text)
        train(Settings(259, balance=balance), [tmp_path / f"{name}.txt" for name in texts])

    def bars_at(step):
        go_to(step)
        return [(bar.label, bar.figure) for bar in card.chart.bars]

    two = {"one": "xyxyxy", "two": "abababab"}
    train_on(two)
    assert not card.isHidden()
    assert bars_at(0) == [("one", "6 · 1.00×"), ("▶ two", "8 · 1.33×")]
    assert bars_at(1) == [("▶ one", "6 · 1.50×"), ("two", "4 · 1.00×")]
    assert "turn of two" in tab.step_card.explanation.text()

    # The three dearest have no pair that occurs twice, so the turn passes to the fourth.
    many = {f"n{n}": "abcdefghijklmnop"[:n] if n > 9 else "z" * n for n in range(4, 13)}
    train_on(many)
    assert [label for label, _ in bars_at(0)] == ["n12", "n11", "▶ n9", "n6", "n5", "n4"]
    assert "of 9 languages" in card.caption.text()

    train_on(two, balance=False)
    assert card.isHidden()
