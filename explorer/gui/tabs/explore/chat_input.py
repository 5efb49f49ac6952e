"""The Chat input: messages, which the model's template turns into a prompt."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.analysis.chat.conversation import flattened, template_for
from explorer.analysis.chat.mask import assistant_mask
from explorer.analysis.chat.notes import notes_on
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.chat.request import as_json, read_conversation
from explorer.analysis.warnings.note import Note
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import CHAT, Offer, Session
from explorer.gui.tabs.explore.text_box import TextBox
from explorer.gui.widgets.actions import action, switch
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import button, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import publish
from explorer.translation import _, ngettext


class ChatInput(QWidget):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._state, self._session = state, session
        self._job = LazyJob[Offer](state.worker, self)
        self._given = ""  # the model's template, as last put in its box
        self.messages = TextBox(_("Messages, as JSON"), '[{"role": "user", "content": "Hello"}]')
        example = {"role": "user", "content": _("How many tokens is this?")}
        self.messages.show_result(as_json({"messages": [example]}))
        self.template = TextBox(_("Chat template"), _("Paste a Jinja chat template to try it."))
        self.generation_prompt = switch(self, _("Generation prompt"), True)
        self.shows_template = switch(self, _("Show the template"))
        self.open = action(self, _("Open the prompt as text"), self._open)
        self.add = button(_("Add a message"), self._add_message, "quiet")
        self.tools = QWidget()
        row_in(self.tools, self.add, menu_button(_("Options"), self._fill_options, "quiet"))
        row_in(self, self.messages, self.template)
        self.template.hide()
        self.setFocusProxy(self.messages)
        self.shows_template.toggled.connect(self.template.setVisible)
        self._job.changed.connect(self._offer)
        for signal in (self.messages.edited, self.template.edited, self.generation_prompt.toggled):
            signal.connect(self._render)
        for box in (self.messages, self.template):
            box.refused.connect(state.show_error)
        state.vocabulary_changed.connect(self._change_vocabulary)
        state.settings.keep_widgets(
            "chat", messages=self.messages, generation_prompt=self.generation_prompt
        )
        self._change_vocabulary()

    def take(self, written: str) -> None:
        """Shows a row of a data set under the model's own template. Undo brings back both boxes."""
        self.template.setPlainText(self._given)
        self.messages.setPlainText(written)

    def _change_vocabulary(self) -> None:
        """The user's own template stays unless the model has one. Undo brings it back then."""
        tokenizer = self._state.tokenizer
        given = tokenizer.chat.templates.get("default", "") if tokenizer else ""
        self._session.offer(CHAT, Offer(exact=False))
        if given or self.template.toPlainText() == self._given:
            self._given = given
            self.template.setPlainText(given)
        self._render()

    def _render(self) -> None:
        if tokenizer := self._state.tokenizer:
            edited = self.template.toPlainText()
            own = edited if edited.strip() and edited != self._given else ""
            key = tokenizer, self.messages.toPlainText(), own, self.generation_prompt.isChecked()
            self._job.want(key, partial(_rendered, *key))

    def _offer(self) -> None:
        """The last prompt stays on show until the next has come, or it would blink at each key."""
        offer, before = self._job.result, self._session.offers[CHAT]
        if problem := self._job.error:
            tokenizer = self._state.tokenizer
            if tokenizer and not tokenizer.chat.templates and not self.template.map.data:
                paste = _("{error}\n\nOr choose Options > Show the template, and paste one.")
                problem = paste.format(error=problem)
            offer = Offer(problem=problem)
        elif offer is None:
            offer = replace(before, exact=False)
        elif self._job.running:
            offer = replace(offer, notes=before.notes)
        self._session.offer(CHAT, offer)

    def _fill_options(self, menu: QMenu) -> None:
        decided = False
        with suppress(ExplorerError):  # it is on show already
            request = flattened(read_conversation(self.messages.toPlainText()))
            decided = "add_generation_prompt" in request or "continue_final_message" in request
        opens, asked = _("End by opening the assistant's turn."), _("The request decides this.")
        self.generation_prompt.setEnabled(not decided)
        self.generation_prompt.setToolTip(tooltip(asked if decided else opens))
        self.open.setEnabled(self._session.tokens is not None)
        menu.addActions([self.generation_prompt, self.shows_template, self.open])

    def _add_message(self) -> None:
        written = self.messages.toPlainText()
        with suppress(ExplorerError):  # it is on show already
            conversation = read_conversation(written) if written.strip() else {"messages": []}
            messages = conversation["messages"]
            answers = bool(messages) and messages[-1]["role"] == "user"
            messages.append({"role": "assistant" if answers else "user", "content": ""})
            self.messages.setPlainText(as_json(conversation))
            self.messages.place_cursor(self.messages.map.data.rfind(b'""') + 1)
        self.messages.setFocus()

    def _open(self) -> None:
        if tokens := self._session.offers[CHAT].tokens:
            self._state.switches_asked.emit(True, False)
            self._state.open_text(tokens.document.data.decode())


def _rendered(tokenizer: Tokenizer, written: str, template: str, generation_prompt: bool) -> Offer:
    """The notes take many renders, so the prompt is published before them."""
    conversation = read_conversation(written)
    chat = render_chat(
        tokenizer,
        template or template_for(tokenizer, conversation),
        conversation,
        generation_prompt,
    )
    mask = assistant_mask(chat, chat.document.encoding)
    tokens = replace(
        Tokens.of(chat.document),
        from_template=chat.from_template,
        trained=mask.tokens,
        estimated=not mask.exact,
    )
    count, trained = int(chat.from_template.sum()), int(mask.tokens.sum())
    if template:
        origin = ngettext(
            "{count:,} is from your own template", "{count:,} are from your own template", count
        )
    else:
        origin = ngettext(
            "{count:,} is from the template", "{count:,} are from the template", count
        )
    if mask.exact:
        training = ngettext("{count:,} is trained on", "{count:,} are trained on", trained)
    else:
        training = ngettext(
            "about {count:,} is trained on", "about {count:,} are trained on", trained
        )
    parts = [origin.format(count=count)]
    if not chat.traced:
        parts.append(_("that is an estimate, as the template rewrites the messages"))
    if trained:
        parts.append(training.format(count=trained))
    publish(offer := Offer(tokens, summary=" · ".join(parts)))
    return replace(offer, notes=tuple(map(Note, notes_on(chat))))
