"""Chat requests, in the real window."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

SMOL = "SmolLM2-135M-Instruct"
CHATS = (Path(__file__).parents[2] / "cases/chat.jsonl").read_text(encoding="utf-8").splitlines()
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{% if m.role == 'user' %}{{ m.content }}"
    "{% else %}{% generation %}{{ m.content }}<|im_end|>{% endgeneration %}{% endif %}{% endfor %}"
)
MESSAGES = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yes"}]


@pytest.fixture
def chat(explore):
    return explore("earlier", SMOL).inputs.show_panel("chat")


def summary(tab):
    return tab.inputs.footer.summary.whole


def test_a_chat_is_rendered_and_opened_as_text(explore, qtbot):
    case, tab = json.loads(CHATS[0]), explore("earlier")
    panel = tab.inputs.show_panel("chat")
    assert "no chat template" in explore().views.problem.text()
    panel.messages.setPlainText(json.dumps(case["messages"]))
    explore(vocabulary=SMOL)
    assert tab.session.tokens.document.encoding.ids == case["ids"]
    assert summary(tab) == f"{len(case['ids']) - 1} are from the template"
    tab.text.parse_special.setChecked(False)
    panel.open.trigger()
    assert explore().session.tokens.document.encoding.ids == case["ids"]
    assert tab.inputs.current == "text"

    tab.inputs.show_panel("chat")
    qtbot.mouseClick(panel.add, Qt.MouseButton.LeftButton)
    qtbot.keyClicks(panel.messages, "Hi")
    assert b"assistant\nHi<|im_end|>" in explore().session.tokens.document.data


def test_notes_origins_the_mask_and_a_refusal_are_shown(chat, explore, window, qtbot):
    request = {"messages": MESSAGES, "tools": [{"name": "<b>"}], "add_generation_prompt": False}
    chat.messages.setPlainText(json.dumps(request))
    tab = explore()
    tiles = tab.views.tiles
    assert "nothing of “tools”" in tab.inputs.badge.notes[0].sentence
    next(
        each for each in chat.tools.findChildren(QPushButton) if each.menu()
    ).menu().aboutToShow.emit()
    assert not chat.generation_prompt.isEnabled()

    tiles.colours.turn_to("mask")
    assert (
        "about 2 are trained on" in summary(explore()) and "estimate" in tiles.legend.caution.whole
    )
    chat.template.setPlainText(TEMPLATE)
    assert summary(explore()) == "3 are from your own template · 2 are trained on"
    assert [token.underlined for token in tiles.view.text.tokens] == [False] * 3 + [True] * 2
    tiles.colours.turn_to("origin")
    assert [token.outlined for token in tiles.view.text.tokens] == [True, False, True, False, True]

    qtbot.keyClick(tiles.view, Qt.Key.Key_End)
    facts = {name: label.text() for name, label in explore().inspector.facts.values.items()}
    assert (facts["Id"], facts["From"], facts["Training"]) == ("2", "the template", "trained on")

    with qtbot.waitSignal(window.state.message_shown) as shown:
        chat.messages.refused.emit("Too long.")
    assert shown.args[0].error


def test_origins_that_are_only_estimated_say_so(chat, explore):
    assert "estimate" not in summary(explore())
    chat.template.setPlainText("{% for m in messages %}<{{ m.content[:3] }}>{% endfor %}")
    assert "an estimate, as the template rewrites" in summary(explore())


def test_tiles_selected_with_shift_are_tried_on_their_own(chat, explore, qtbot):
    tab = explore()
    tab.session.select(0)
    qtbot.keyClick(tab.views.tiles.view, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert explore().session.covered == range(2)
    assert summary(tab) == "The selection is 2 whole tokens, and has the same ids on its own."


def test_typing_goes_on_while_a_template_runs_away(chat, explore, qtbot):
    tab = explore()
    chat.template.setPlainText("{{ 9 ** (9 ** 9) }}")
    assert tab.inputs.footer.count.text() == "…"
    tab.inputs.show_panel("text")
    qtbot.keyClicks(tab.editor, "b")
    qtbot.waitUntil(lambda: tab.session.exact)
    tab.inputs.show_panel("chat")
    chat.template.setPlainText("{{ raise_exception('<b>no</b>') }}")
    qtbot.waitUntil(lambda: tab.views.problem.text().endswith("<b>no</b>"), timeout=20_000)
