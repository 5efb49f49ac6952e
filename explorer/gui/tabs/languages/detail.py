"""The card about one language: what it costs, why, and on what."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from explorer.adaptation.trimming.trimmed import can_trim
from explorer.analysis.languages.costliest import Costliest, costliest
from explorer.analysis.languages.diagnosis import diagnosis, headline
from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.metrics import PREMIUM
from explorer.analysis.languages.names import english_names_of, names_of
from explorer.corpus.corpus import Corpus
from explorer.display.text import shortened
from explorer.gui.adapt.dialog import NOT_ADAPTABLE, AdaptDialog, Texts, open_adapt
from explorer.gui.lazy_job import LazyJob
from explorer.gui.tabs.languages.costliest import CostliestLists
from explorer.gui.tabs.languages.session import Session
from explorer.gui.theme import ui_font
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label, button, literal, set_role, tooltip
from explorer.training.pipeline import can_extend
from explorer.translation import _


class Detail(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = LazyJob[Costliest](session.state.worker, self)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.header.setStretch(0, 1)
        self.headline, self.diagnosis = Label(role="figure", wrap=True), Label(wrap=True)
        self.diagnosis.setFont(ui_font(14))
        self.flags = Label(role="warning", wrap=True)
        self.flags.setStyleSheet("QLabel { font-size: 12px; font-weight: 400; }")
        self.adapt = button(_("Adapt…"), self.open_adapt, "primary")
        self.trim = button(_("Trim…"), partial(self.open_adapt, trim=True))
        self.trim.setToolTip(tooltip(_("Keeps only the tokens that your languages need.")))
        self.not_adaptable = Label(_(NOT_ADAPTABLE), "caption", wrap=True)
        self.lists = CostliestLists(self._open_in_explore)
        self._below = QWidget()
        self._lay_out()
        self._job.changed.connect(self._show_lists)
        session.changed.connect(self._show)
        self._show()

    def _lay_out(self) -> None:
        buttons, heading = QHBoxLayout(), QHBoxLayout(self._below)
        buttons.setContentsMargins(0, 4, 0, 6)
        buttons.addWidget(self.adapt, 1)
        buttons.addWidget(self.trim)
        heading.setContentsMargins(0, 0, 0, 0)
        heading.addWidget(Label(_("Costliest").upper(), "title"), 1)
        heading.addWidget(self.lists.kinds)
        self.body.setContentsMargins(14, 12, 14, 9)
        for label in (self.headline, self.diagnosis, self.flags, self.not_adaptable):
            self.body.addWidget(label)
        self.body.addLayout(buttons)
        self.body.addWidget(rule())
        self.body.addWidget(self._below)
        self.body.addWidget(self.lists, 1)
        self.setMinimumWidth(380)

    def open_adapt(self, trim: bool = False) -> AdaptDialog | None:
        session = self._session
        row, base, text = session.chosen, session.focus, session.text
        if not (row and base and text):
            return None
        names, titles = english_names_of(text.languages), names_of(text.languages)
        codes = {names[code]: code for code in sorted(names, key=titles.__getitem__)}
        texts = Texts(
            {name: titles[code] for name, code in codes.items()},
            lambda name, _notes: Corpus(name, tuple(text.languages[codes[name]].read())),
            session.taken_as_parallel,
        )
        if dialog := open_adapt(self, session.state, base, texts, names[row.language], trim):
            dialog.accepted.connect(session.focus_on_current)
        return dialog

    def _show(self) -> None:
        session = self._session
        row, tokenizer, text = session.chosen, session.focus, session.text
        adaptable = bool(row and tokenizer and can_trim(tokenizer))
        extendable = bool(row and tokenizer and can_extend(tokenizer))
        self.adapt.setEnabled(adaptable)
        self.trim.setVisible(extendable)  # or else the first button trims
        self.not_adaptable.setVisible(bool(row) and not adaptable)
        self.flags.setVisible(bool(row and row.flags))
        set_role(self.headline, "figure" if row else "pending-figure")
        if not (row and tokenizer and text):
            self._job.clear()
            self.title.setText(_("Language").upper())
            self.headline.setText(_("Choose a language"))
            self.diagnosis.setText(
                _("See why it costs what it does, and adapt the vocabulary to it.")
            )
            self.adapt.setText(_("Adapt…"))
            return
        self.title.setText(f"{row.label} · {row.vocabulary}".upper())
        self.headline.setText(headline(row))
        self.headline.setToolTip(tooltip(PREMIUM.definition if row.premium else ""))
        self.diagnosis.setText(diagnosis(row))
        self.flags.setText("\n".join(f"⚠ {sentence}" for sentence in row.flags.values()))
        label = _("Adapt to {language}…") if extendable else _("Trim to {language}…")
        self.adapt.setText(literal(label.format(language=shortened(row.label, 24))))
        reference, language = session.reference, row.language
        self._job.want(
            (tokenizer, text, reference, language),
            lambda: costliest(LanguageMeter(tokenizer, text, reference), language),
        )

    def _show_lists(self) -> None:
        self.lists.show_lists(self._job.result or Costliest())
        if self._job.error:
            self._session.state.show_error(self._job.error)

    def _open_in_explore(self, text: str) -> None:
        """Explore shows the window's vocabulary, so the one in question changes places with it."""
        if focus := self._session.focus:
            self._session.state.vocabularies.promote(focus)
        self._session.state.open_text(text)
