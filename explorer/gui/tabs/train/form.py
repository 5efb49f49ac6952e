"""The corpus and the settings of the next run."""

from PySide6.QtCore import QEvent, QLocale, QObject, Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.train.corpus_picker import CorpusPicker, narrow_combo
from explorer.gui.widgets.labels import Label, button, tooltip
from explorer.training.pipeline import can_extend
from explorer.training.settings import (
    END_OF_WORD,
    LARGEST_VOCABULARY,
    MARKS,
    SPLITS,
    TIE_BREAKS,
    Settings,
)
from explorer.training.trainer_table import TRAINERS, Trainer
from explorer.translation import N_, _

_CUSTOM = "custom"
_USUAL_SIZE = 456
_ABOUT_EXTENDING = N_("Byte-level BPE and SentencePiece BPE can be extended. Old ids stay.")


def _combo(name: str, choices: dict[str, str]) -> QComboBox:
    combo = narrow_combo(name)
    for value, title in choices.items():
        combo.addItem(title, value)
    return combo


def _spin(name: str, value: int, most: int) -> QSpinBox:
    spin = QSpinBox(minimum=1, maximum=most, value=value)
    spin.setAccessibleName(name)
    spin.setLocale(QLocale(QLocale.Language.English))
    spin.setGroupSeparatorShown(True)
    spin.setMinimumWidth(70)
    return spin


def _field(title: str, *controls: QWidget, help: str = "") -> QWidget:
    field = QWidget()
    field.setToolTip(tooltip(help))
    column = QVBoxLayout(field)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(3)
    for widget in (Label(title, "caption"), *controls):
        column.addWidget(widget)
    return field


class Form(QScrollArea):
    def __init__(self, state: State) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._state = state
        self.corpus = CorpusPicker(state)
        self.model = _combo(_("Model"), {key: _(each.title) for key, each in TRAINERS.items()})
        splits = {key: _(title) for key, title in SPLITS.items()}
        self.split = _combo(_("Split"), {"": "", **splits, _CUSTOM: _("Custom pattern")})
        self.pattern = QLineEdit(r"\p{L}+|\p{N}|\s+")
        self.pattern.setAccessibleName(_("Split pattern"))
        self.vocab_size = _spin(_("Vocabulary size"), _USUAL_SIZE, LARGEST_VOCABULARY)
        self.min_frequency = _spin(_("Minimum frequency"), 2, 2**31 - 1)
        self.start = _combo(_("Start from"), {"": "", "extend": ""})
        self.more = button(_("More settings"), self._scroll_to_more, "quiet")
        self.more.setCheckable(True)
        self.tie_break = _combo(_("Tie rule"), {key: _(t) for key, t in TIE_BREAKS.items()})
        self.special = QLineEdit(placeholderText="<s> </s>")
        self.special.setAccessibleName(_("Special tokens"))
        self.end_of_word = QCheckBox(_("Mark word ends with {mark}").format(mark=END_OF_WORD))
        self.balance = QCheckBox(_("Balance the languages"))
        about = _(
            "The next merge goes to the language that costs most. Give a file or a column for "
            "each language, with the same sentences line by line."
        )
        self.balance.setToolTip(tooltip(about))
        self.longest = _spin(_("Longest token"), 1, 100_000)
        self.longest.setMinimum(0)
        self.longest.setSpecialValueText(_("No limit"))
        self.longest.setValue(0)
        about = _("In bytes for byte-level BPE, and in characters for the other models.")
        self._longest = _field(_("Longest token"), self.longest, help=about)
        self.bos, self.eos, self.pad = QLineEdit(), QLineEdit(), QLineEdit()
        self._roles = []
        for title, edit in (
            (_("BOS token"), self.bos),
            (_("EOS token"), self.eos),
            (_("Padding token"), self.pad),
        ):
            edit.setAccessibleName(title)
            self._roles.append(_field(title, edit))
        self._base_size = 0
        self._brought: Settings | None = None

        self._split = _field(
            _("Split"), self.split, self.pattern, help=_("No token crosses a split.")
        )
        self._start = _field(_("Start from"), self.start, help=_(_ABOUT_EXTENDING))
        self._tie = _field(
            _("Tie rule"), self.tie_break, help=_("Which of equally frequent pairs wins.")
        )
        self._special = _field(
            _("Special tokens"), self.special, help=_("Separate them with spaces.")
        )
        sizes = QHBoxLayout()
        sizes.addWidget(
            _field(_("Vocabulary size"), self.vocab_size, help=_("Counts every token.")), 1
        )
        sizes.addWidget(_field(_("Min. frequency"), self.min_frequency), 1)
        fields = QWidget()
        self.setWidget(fields)
        column = QVBoxLayout(fields)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        for widget in (
            _field(_("Corpus"), self.corpus),
            _field(_("Model"), self.model),
            self._split,
        ):
            column.addWidget(widget)
        column.addLayout(sizes)
        rare = (self.balance, self._longest, self._tie, self._special, *self._roles)
        for widget in (self._start, self.more, *rare, self.end_of_word):
            column.addWidget(widget)
        column.addStretch()

        for combo in (self.model, self.split, self.start):
            combo.currentIndexChanged.connect(self._update)
        for switch in (self.more, self.balance):
            switch.toggled.connect(self._update)
        for control in (*fields.findChildren(QComboBox), *fields.findChildren(QSpinBox)):
            control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            control.installEventFilter(self)
        state.vocabulary_changed.connect(self._update)
        self._update()
        kept = (
            "model",
            "split",
            "pattern",
            "min_frequency",
            "more",
            "tie_break",
            "special",
            "end_of_word",
            "balance",
            "longest",
            "bos",
            "eos",
            "pad",
        )
        state.settings.keep_widgets("train", **{name: getattr(self, name) for name in kept})
        state.settings.keep(
            "train/vocab_size",
            lambda: self.vocab_size.value() - self._base_size,
            self.vocab_size.setValue,
        )

    def settings(self) -> Settings:
        """Raises an ExplorerError if they make no sense."""
        trainer, split = self._trainer, self.split.currentData()
        marked = "end_of_word" in trainer.options and self.end_of_word.isChecked()
        if split == _CUSTOM:
            split = self.pattern.text()
        elif not split:
            split = None
        longest = self.longest.value() if "max_token_length" in trainer.options else 0
        bos, eos, pad = (
            "" if self._extending else edit.text().strip()
            for edit in (self.bos, self.eos, self.pad)
        )
        return Settings(
            self.vocab_size.value(),
            trainer.key,
            split if "split" in trainer.options else None,
            self.min_frequency.value(),
            tuple(self.special.text().split()),
            self.tie_break.currentData(),
            END_OF_WORD if marked else "",
            self._state.tokenizer if self._extending else None,
            "balance" in trainer.options and self.balance.isChecked(),
            longest or None,
            bos,
            eos,
            pad,
        )

    def set_settings(self, settings: Settings) -> None:
        """With a `base`, the current vocabulary is the one extended."""
        self.model.setCurrentIndex(self.model.findData(settings.model))
        split = settings.split or ""
        if split and split not in SPLITS:
            self.pattern.setText(split)
            split = _CUSTOM
        self.split.setCurrentIndex(self.split.findData(split))
        self.start.setCurrentIndex(settings.base is not None)
        self.vocab_size.setValue(settings.vocab_size)
        self.min_frequency.setValue(settings.min_frequency)
        self.special.setText(" ".join(settings.special))
        self.tie_break.setCurrentIndex(self.tie_break.findData(settings.tie_break))
        self.end_of_word.setChecked(bool(settings.end_of_word))
        self.balance.setChecked(settings.balance)
        self.longest.setValue(settings.max_token_length or 0)
        self.bos.setText(settings.bos)
        self.eos.setText(settings.eos)
        self.pad.setText(settings.pad)

    def is_sample(self) -> bool:
        """Whether it holds a sample with the sample's own settings."""
        sample = self.corpus.sample
        return sample is not None and self._holds(Settings(**sample.settings))

    def suit_corpus(self) -> None:
        """A sample brings its settings. They go with it again, unless the user changed them."""
        if sample := self.corpus.sample:
            self._brought = Settings(**sample.settings)
            self.set_settings(self._brought)
        elif self._brought and self._holds(self._brought):
            self.set_settings(Settings(_USUAL_SIZE))

    def _holds(self, settings: Settings) -> bool:
        try:
            return self.settings() == settings
        except ExplorerError:
            return False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls the form, and leaves alone the settings that pass under it."""
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox | QSpinBox):
            event.ignore()
            return True
        return super().eventFilter(watched, event)

    def _scroll_to_more(self) -> None:
        bar = self.verticalScrollBar()
        QTimer.singleShot(0, self, lambda: bar.setValue(self.more.y() * self.more.isChecked()))

    @property
    def _trainer(self) -> Trainer:
        return TRAINERS[self.model.currentData()]

    @property
    def _extending(self) -> bool:
        return "base" in self._trainer.options and self.start.currentIndex() == 1

    def _update(self) -> None:
        trainer, current = self._trainer, self._state.tokenizer
        extendable = current is not None and can_extend(current)
        if not extendable:
            self.start.setCurrentIndex(0)
        self.start.setEnabled(extendable)
        self.start.setItemText(0, _("256 bytes") if trainer.byte_level else _("Single characters"))
        self.start.setItemText(1, _("Extend {name}").format(name=current.name) if current else "")
        # The number of merges asked for stays the same when the starting point changes.
        base_size = len(current.vocabulary) - 256 if current and self._extending else 0
        self.vocab_size.setValue(self.vocab_size.value() + base_size - self._base_size)
        self._base_size = base_size

        usual = _(SPLITS[trainer.usual_split]) if trainer.usual_split else _("Words and signs")
        if "balance" in trainer.options and self.balance.isChecked():
            usual = _(SPLITS[MARKS])
        usual = _("Its own") if self._extending else usual
        self.split.setItemText(0, _("{split} (usual)").format(split=usual))
        self.pattern.setVisible(self.split.currentData() == _CUSTOM)
        more = self.more.isChecked()
        self.more.setText(_("Fewer settings") if more else _("More settings"))
        self._split.setVisible("split" in trainer.options)
        self._start.setVisible("base" in trainer.options)
        self._tie.setVisible(more and "tie_break" in trainer.options)
        self._special.setVisible(more)
        self.balance.setVisible(more and "balance" in trainer.options)
        self._longest.setVisible(more and "max_token_length" in trainer.options)
        for field in self._roles:
            field.setVisible(more and not self._extending)
        self.end_of_word.setVisible(more and "end_of_word" in trainer.options)
        self.min_frequency.setEnabled("min_frequency" in trainer.options)
