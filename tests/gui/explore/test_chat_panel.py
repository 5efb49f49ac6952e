"""The Chat panel's notes, mask and keys, in the real window."""

import json

from PySide6.QtCore import Qt

TEMPLATE = (
    "{% for m in messages %}<|im_start|>{% if m.role == 'user' %}{{ m.content }}"
    "{% else %}{% generation %}{{ m.content }}<|im_end|>{% endgeneration %}{% endif %}{% endfor %}"
)
MESSAGES = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yes"}]


def test_notes_the_mask_and_a_refusal_are_shown(explore, window, qtbot):
    explore("a", "SmolLM2-135M-Instruct")
    panel = window.explore.show_panel("chat")
    result = panel.result
    request = {"messages": MESSAGES, "tools": [{"name": "<b>"}], "add_generation_prompt": False}
    panel.messages.setPlainText(json.dumps(request))
    qtbot.waitUntil(lambda: "nothing of “tools”" in result.remarks.text())
    assert result.remarks.isVisible() and not panel.generation_prompt.isEnabled()

    result.masked.setChecked(True)
    assert "about 2 trained on" in result.summary.text() and "estimate" in result.legend.text()
    panel.template.setPlainText(TEMPLATE)
    qtbot.waitUntil(lambda: result.summary.text() == "5 tokens, 2 trained on")
    assert [token.outlined for token in result.view.text.tokens] == [True] * 3 + [False] * 2

    result.view.setFocus()
    qtbot.keyClick(result.view, Qt.Key.Key_End)
    assert "#4: id 2, from the template" in result.legend.text()

    with qtbot.waitSignal(window.state.message_shown) as shown:
        panel.messages.refused.emit("Too long.")
    assert shown.args[0].error
