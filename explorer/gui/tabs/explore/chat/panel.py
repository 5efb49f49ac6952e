"""Edit messages, and see the prompt that the model's template makes of them."""

from contextlib import suppress

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from explorer.analysis.chat.conversation import template_for
from explorer.analysis.chat.origins import Chat, render_chat
from explorer.analysis.chat.request import as_json, read_conversation
from explorer.display.text import counted
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.explore.chat.prompt_view import PromptView
from explorer.gui.tabs.explore.text_box import TextBox
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.widgets.labels import Label, button, tooltip
from explorer.gui.worker import Job

EXAMPLE = {"messages": [{"role": "user", "content": "How many tokens is this?"}]}


class ChatPanel(QWidget):
    def __init__(self, state: State, text: TextCard) -> None:
        super().__init__()
        self._state, self._text = state, text
        self._job = Job(state.worker, self)
        self._given = ""  # the model's template, as last put in its box
        self.messages = TextBox("Messages, as JSON", '[{"role": "user", "content": "Hello"}]')
        self.messages.show_result(as_json(EXAMPLE))
        self.template = TextBox("Chat template", "Paste a Jinja chat template to try it.")
        self.generation_prompt = QCheckBox("Generation prompt")
        self.generation_prompt.setChecked(True)
        self.generation_prompt.setToolTip(tooltip("End by opening the assistant's turn."))
        self.add = button("Add a message", self._add_message, "quiet")
        self.open = button("Open in the editor", self._open, "quiet")
        self.summary, self.legend = Label(role="strong"), Label(role="caption", wrap=True)
        self.problem = Label(role="remark", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.view = PromptView()
        self._slow = QTimer(self, singleShot=True, interval=300)
        self._slow.timeout.connect(lambda: self._show(None, "Rendering…"))
        self._lay_out()
        self.setFocusProxy(self.messages)
        for signal in (self.messages.edited, self.template.edited, self.generation_prompt.toggled):
            signal.connect(self._render)
        state.vocabulary_changed.connect(self._change_vocabulary)
        self._change_vocabulary()
        state.settings.keep_widgets(
            "chat", messages=self.messages, generation_prompt=self.generation_prompt
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._render()

    def _change_vocabulary(self) -> None:
        """The user's own template stays unless the model has one. Undo brings it back then."""
        tokenizer = self._state.tokenizer
        given = tokenizer.chat.templates.get("default", "") if tokenizer else ""
        if given or self.template.toPlainText() == self._given:
            self._given = given
            self.template.setPlainText(given)
        self._show(None, "Rendering…")
        self._render()

    def _render(self) -> None:
        tokenizer, written = self._state.tokenizer, self.messages.toPlainText()
        if tokenizer is None or not self.isVisible():
            return
        edited = self.template.toPlainText()
        own = edited if edited.strip() and edited != self._given else None
        generation_prompt = self.generation_prompt.isChecked()
        self._pages_bar.setTabText(1, "Template (edited)" if own else "Template")

        def work() -> Chat:
            conversation = read_conversation(written)
            template = own or template_for(tokenizer, conversation)
            return render_chat(tokenizer, template, conversation, generation_prompt)

        self._slow.start()
        self._job.start(work, self._show, failed=self._fail)

    def _show(self, chat: Chat | None, otherwise: str = "No prompt") -> None:
        self._slow.stop()
        self.view.show_chat(chat)
        self.problem.hide()
        self.open.setEnabled(chat is not None)
        self.legend.setVisible(chat is not None)
        if chat is None:
            self.summary.setText(otherwise)
            return
        total, template = len(chat.from_template), int(chat.from_template.sum())
        self.summary.setText(f"{counted(total, 'token')}, {template:,} from the template")
        self.legend.setText(
            "Outlined tokens come from the template, filled ones from the messages."
            + ("" if chat.traced else " This template rewrites them, so that is an estimate.")
        )

    def _fail(self, error: ExplorerError) -> None:
        self._show(None)
        tokenizer = self._state.tokenizer
        bare = tokenizer and not tokenizer.chat.templates and not self.template.map.data
        self.problem.setText(
            f"{error}\n\nOr paste a template under Template." if bare else str(error)
        )
        self.problem.show()

    def _add_message(self) -> None:
        written = self.messages.toPlainText()
        with suppress(ExplorerError):  # it is on show already
            conversation = read_conversation(written) if written.strip() else {"messages": []}
            messages = conversation["messages"]
            answers = bool(messages) and messages[-1]["role"] == "user"
            messages.append({"role": "assistant" if answers else "user", "content": ""})
            self.messages.setPlainText(as_json(conversation))
            self.messages.place_cursor(self.messages.map.data.rfind(b'""') + 1)
        self._pages_bar.setCurrentIndex(0)
        self.messages.setFocus()

    def _open(self) -> None:
        if self.view.chat:
            self._text.parse_special.setChecked(True)
            self._text.add_special.setChecked(False)
            self._state.open_text(self.view.chat.document.data.decode())

    def _lay_out(self) -> None:
        self._pages_bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self._pages_bar.setObjectName("chatPages")
        self._pages_bar.setAccessibleName("What to edit")
        pages = QStackedWidget()
        for title, box in (("Messages", self.messages), ("Template", self.template)):
            self._pages_bar.addTab(title)
            pages.addWidget(box)
        self._pages_bar.currentChanged.connect(pages.setCurrentIndex)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 4, 0, 0)
        row.setSpacing(18)
        for lead, tool, body, share in (
            (self._pages_bar, self.add, [(pages, 1), (self.generation_prompt, 0)], 4),
            (self.summary, self.open, [(self.problem, 0), (self.view, 1), (self.legend, 0)], 5),
        ):
            heading, column = QHBoxLayout(), QVBoxLayout()
            heading.addWidget(lead, 1)
            heading.addWidget(tool)
            column.setSpacing(6)
            column.addLayout(heading)
            for widget, stretch in body:
                column.addWidget(widget, stretch)
            row.addLayout(column, share)
