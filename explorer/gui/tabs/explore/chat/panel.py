"""Edit messages, and see the prompt that the model's template makes of them."""

from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from explorer.analysis.chat.conversation import flattened, template_for
from explorer.analysis.chat.notes import notes_on
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.chat.request import as_json, read_conversation
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.explore.chat.result import ChatResult, Rendered
from explorer.gui.tabs.explore.text_box import TextBox
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.widgets.labels import button, tooltip
from explorer.gui.worker import Job
from explorer.translation import _


class ChatPanel(QWidget):
    def __init__(self, state: State, text: TextCard) -> None:
        super().__init__()
        self._state, self._text = state, text
        self._job = Job(state.worker, self)
        self._given = ""  # the model's template, as last put in its box
        self.messages = TextBox(_("Messages, as JSON"), '[{"role": "user", "content": "Hello"}]')
        example = {"role": "user", "content": _("How many tokens is this?")}
        self.messages.show_result(as_json({"messages": [example]}))
        self.template = TextBox(_("Chat template"), _("Paste a Jinja chat template to try it."))
        self.generation_prompt = QCheckBox(_("Generation prompt"))
        self.generation_prompt.setChecked(True)
        self.add = button(_("Add a message"), self._add_message, "quiet")
        self.result = ChatResult()
        self.result.open_asked.connect(self._open)
        self._slow = QTimer(self, singleShot=True, interval=300)
        self._slow.timeout.connect(lambda: self.result.show_nothing(_("Rendering…"), []))
        self._lay_out()
        self.setFocusProxy(self.messages)
        for signal in (self.messages.edited, self.template.edited, self.generation_prompt.toggled):
            signal.connect(self._render)
        for box in (self.messages, self.template):
            box.refused.connect(state.show_error)
        state.vocabulary_changed.connect(self._change_vocabulary)
        self._change_vocabulary()
        state.settings.keep_widgets(
            "chat",
            messages=self.messages,
            generation_prompt=self.generation_prompt,
            mask=self.result.masked,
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
        self.result.show_nothing(_("Rendering…"), [])
        self._render()

    def _render(self) -> None:
        tokenizer, written = self._state.tokenizer, self.messages.toPlainText()
        if tokenizer is None or not self.isVisible():
            return
        edited = self.template.toPlainText()
        own = edited if edited.strip() and edited != self._given else None
        generation_prompt = self.generation_prompt.isChecked()
        self._pages_bar.setTabText(1, _("Template (edited)") if own else _("Template"))

        def work() -> Rendered:
            conversation = read_conversation(written)
            template = own or template_for(tokenizer, conversation)
            return Rendered.of(render_chat(tokenizer, template, conversation, generation_prompt))

        self._slow.start()
        self._job.start(work, self._show, failed=self._fail)

    def _show(self, rendered: Rendered) -> None:
        """The notes take many renders, so they follow the prompt."""
        self._slow.stop()
        self.result.show_prompt(rendered)
        request = flattened(rendered.chat.conversation)
        self._offer_switch(
            "add_generation_prompt" not in request and not request.get("continue_final_message")
        )
        self._job.start(
            lambda: notes_on(rendered.chat), self.result.show_remarks, failed=self._fail
        )

    def _offer_switch(self, offered: bool) -> None:
        self.generation_prompt.setEnabled(offered)
        tip = (
            _("End by opening the assistant's turn.") if offered else _("The request decides this.")
        )
        self.generation_prompt.setToolTip(tooltip(tip))

    def _fail(self, error: ExplorerError) -> None:
        self._slow.stop()
        self._offer_switch(True)
        tokenizer = self._state.tokenizer
        bare = tokenizer and not tokenizer.chat.templates and not self.template.map.data
        message = _("{error}\n\nOr paste a template under Template.") if bare else "{error}"
        self.result.show_nothing(_("No prompt"), [message.format(error=error)])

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
        if chat := self.result.view.chat:
            self._text.parse_special.setChecked(True)
            self._text.add_special.setChecked(False)
            self._state.open_text(chat.text)

    def _lay_out(self) -> None:
        self._pages_bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self._pages_bar.setObjectName("chatPages")
        self._pages_bar.setAccessibleName(_("What to edit"))
        pages = QStackedWidget()
        for title, box in ((_("Messages"), self.messages), (_("Template"), self.template)):
            self._pages_bar.addTab(title)
            pages.addWidget(box)
        self._pages_bar.currentChanged.connect(pages.setCurrentIndex)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 4, 0, 0)
        row.setSpacing(18)
        heading, switches, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout()
        heading.addWidget(self._pages_bar, 1)
        heading.addWidget(self.add)
        switches.setSpacing(14)
        switches.addWidget(self.generation_prompt)
        switches.addWidget(self.result.masked, 1)
        column.setSpacing(6)
        column.addLayout(heading)
        column.addWidget(pages, 1)
        column.addLayout(switches)
        row.addLayout(column, 4)
        row.addWidget(self.result, 6)
