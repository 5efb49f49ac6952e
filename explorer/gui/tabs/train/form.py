"""The corpus and the settings of the next run: one row, and the rare ones behind Settings."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QWidget

from explorer.display.glossary import meaning
from explorer.errors import ExplorerError
from explorer.gui.adapt.extension_settings import own_script_box
from explorer.gui.state import State
from explorer.gui.tabs.train.corpus_picker import CorpusPicker
from explorer.gui.tabs.train.template_choice import TemplateChoice
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.form_button import FormButton, number_box
from explorer.gui.widgets.keyed import choose, keyed_combo
from explorer.gui.widgets.labels import Label, button, tooltip
from explorer.training.pipeline import can_extend
from explorer.training.recipe import present_day
from explorer.training.settings import (
    DIGITS,
    END_OF_WORD,
    LARGEST_VOCABULARY,
    MARKS,
    NORMAL_FORMS,
    SPLITS,
    TIE_BREAKS,
    Settings,
)
from explorer.training.trainer_table import TRAINERS, Trainer
from explorer.translation import _

_CUSTOM = "custom"
_USUAL_SIZE = 456


class Form(QWidget):
    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._base_size = 0
        self._brought: Settings | None = None
        self.corpus = CorpusPicker(state)
        self.model = keyed_combo(_("Model"), {key: _(each.title) for key, each in TRAINERS.items()})
        self.vocab_size = number_box(1, LARGEST_VOCABULARY, _USUAL_SIZE)
        self.vocab_size.setAccessibleName(_("Vocabulary size"))
        self.vocab_size.setToolTip(tooltip(_("Counts every token.")))
        splits = {key: _(title) for key, title in SPLITS.items()}
        self.split = keyed_combo("", {"": "", **splits, _CUSTOM: _("Custom pattern")})
        self.pattern = QLineEdit(r"\p{L}+|\p{N}|\s+")
        self.start = keyed_combo("", {"": "", "extend": ""})
        self.min_frequency = number_box(1, 2**31 - 1, 2)
        self.longest = number_box(0, 100_000, 0)
        self.longest.setSpecialValueText(_("No limit"))
        self.tie_break = keyed_combo("", {key: _(title) for key, title in TIE_BREAKS.items()})
        self.special = QLineEdit(placeholderText="<s> </s>")
        self.bos, self.eos, self.pad = QLineEdit(), QLineEdit(), QLineEdit()
        self.added = QLineEdit(placeholderText="<think> </think>")
        self.template = TemplateChoice(state, self)
        digits = {str(most): _(title) for most, title in DIGITS.items()}
        self.digits = keyed_combo("", {"": _("As the split leaves them"), **digits})
        self.normalize = keyed_combo("", {"": _("None")} | {f: f.upper() for f in NORMAL_FORMS})
        self.own_script = own_script_box()
        self.recipe = button(_("Set up a present-day recipe"), self._use_recipe, "link")
        self.end_of_word = QCheckBox(_("Mark word ends with {mark}").format(mark=END_OF_WORD))
        self.balance = QCheckBox(_("Balance the languages"))
        self.tokens = self._token_settings()
        self.more = self._rare_settings()

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for title, control in (
            (_("Corpus"), self.corpus.chooser),
            (_("Model"), self.model),
            (_("Size"), self.vocab_size),
        ):
            row.addWidget(Label(title, "muted"))
            row.addWidget(control)
            row.addSpacing(8)
        row.addWidget(self.more)

        for signal in (self.model.currentIndexChanged, self.more.changed, state.vocabulary_changed):
            signal.connect(self._update)
        for signal in (self.vocab_size.valueChanged, self.corpus.changed, self.tokens.changed):
            signal.connect(self.changed)
        self._update()
        state.settings.keep_widgets(
            "train",
            model=self.model,
            split=self.split,
            pattern=self.pattern,
            min_frequency=self.min_frequency,
            tie_break=self.tie_break,
            special=self.special,
            end_of_word=self.end_of_word,
            balance=self.balance,
            longest=self.longest,
            bos=self.bos,
            eos=self.eos,
            pad=self.pad,
            added=self.added,
            digits=self.digits,
            normalize=self.normalize,
            own_script=self.own_script,
        )
        state.settings.keep(
            "train/vocab_size",
            lambda: self.vocab_size.value() - self._base_size,
            self.vocab_size.setValue,
        )

    def _rare_settings(self) -> FormButton:
        more = FormButton(_("Settings"))
        more.add(_("Split"), self.split, _("No token crosses a split."))
        more.add(_("Split pattern"), self.pattern, meaning("Split pattern"))
        about = _("Byte-level BPE and SentencePiece BPE can be extended. Old ids stay.")
        more.add(_("Start from"), self.start, about)
        more.add(_("Minimum frequency"), self.min_frequency)
        about = _("In bytes for byte-level BPE, and in characters for the other models.")
        more.add(_("Longest token"), self.longest, about)
        more.add(_("Tie rule"), self.tie_break, _("Which of equally frequent pairs wins."))
        more.add(_("Digits"), self.digits)
        more.add(_("Normalization"), self.normalize)
        more.add("", self.own_script)
        more.add("", self.end_of_word)
        about = _(
            "The next merge goes to the language that costs most. Give a file or a column for "
            "each language, with the same sentences line by line."
        )
        more.add("", self.balance, about)
        about = _(
            "Byte-level BPE with o200k's split, single digits, NFC, and ChatML with its tokens."
        )
        self.recipe.setToolTip(tooltip(about))
        more.rows.addRow(row_in(None, self.tokens, None, self.recipe))
        return more

    def _token_settings(self) -> FormButton:
        tokens = FormButton(_("Tokens and chat template"))
        tokens.add(_("Special tokens"), self.special, _("Separate them with spaces."))
        tokens.add(_("BOS token"), self.bos, meaning("Special token"))
        tokens.add(_("EOS token"), self.eos, meaning("Special token"))
        tokens.add(_("Padding token"), self.pad, meaning("Special token"))
        about = _("They are never cut, and are not special. Separate them with spaces.")
        tokens.add(_("Added tokens"), self.added, about)
        tokens.add(_("Chat template"), self.template)
        return tokens

    def _use_recipe(self) -> None:
        self.start.setCurrentIndex(0)
        self.set_settings(present_day(max(self.vocab_size.value(), _USUAL_SIZE)))

    def settings(self) -> Settings:
        """Raises an ExplorerError if they make no sense."""
        trainer, split = self._trainer, self.split.currentData()
        marked = "end_of_word" in trainer.options and self.end_of_word.isChecked()
        if split == _CUSTOM:
            split = self.pattern.text()
        elif not split:
            split = None
        longest = self.longest.value() if "max_token_length" in trainer.options else 0
        scratch = not self._extending
        digits = self.digits.currentData() if scratch and "split" in trainer.options else ""
        return Settings(
            vocab_size=self.vocab_size.value(),
            model=trainer.key,
            split=split if "split" in trainer.options else None,
            min_frequency=self.min_frequency.value(),
            special=tuple(self.special.text().split()),
            tie_break=self.tie_break.currentData(),
            end_of_word=END_OF_WORD if marked else "",
            base=self._state.tokenizer if self._extending else None,
            balance="balance" in trainer.options and self.balance.isChecked(),
            max_token_length=longest or None,
            bos=self.bos.text().strip() if scratch else "",
            eos=self.eos.text().strip() if scratch else "",
            pad=self.pad.text().strip(),
            tokens=tuple(self.added.text().split()),
            digits=int(digits) if digits else None,
            normalize=(self.normalize.currentData() or None) if scratch else None,
            chat_template=self.template.source,
            own_script=None if not scratch and self.own_script.isChecked() else False,
        )

    def set_settings(self, settings: Settings) -> None:
        """With a `base`, the current vocabulary is the one extended."""
        choose(self.model, settings.model)
        split = settings.split or ""
        if split and split not in SPLITS:
            self.pattern.setText(split)
            split = _CUSTOM
        choose(self.split, split)
        self.start.setCurrentIndex(settings.base is not None)
        self.vocab_size.setValue(settings.vocab_size)
        self.min_frequency.setValue(settings.min_frequency)
        self.special.setText(" ".join(settings.special))
        choose(self.tie_break, settings.tie_break)
        self.end_of_word.setChecked(bool(settings.end_of_word))
        self.balance.setChecked(settings.balance)
        self.longest.setValue(settings.max_token_length or 0)
        self.bos.setText(settings.bos)
        self.eos.setText(settings.eos)
        self.pad.setText(settings.pad)
        self.added.setText(" ".join(settings.tokens))
        choose(self.digits, str(settings.digits or ""))
        choose(self.normalize, settings.normalize or "")
        self.template.use(settings.chat_template)
        if settings.base:
            self.own_script.setChecked(settings.own_script is not False)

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
        self.pattern.setEnabled(self.split.currentData() == _CUSTOM)
        for edit in (self.bos, self.eos):
            edit.setEnabled(not self._extending)
        for option, control in (
            ("split", self.split),
            ("split", self.pattern),
            ("base", self.start),
            ("min_frequency", self.min_frequency),
            ("max_token_length", self.longest),
            ("tie_break", self.tie_break),
            ("end_of_word", self.end_of_word),
            ("balance", self.balance),
        ):
            self.more.rows.setRowVisible(control, option in trainer.options)
        self.more.rows.setRowVisible(self.own_script, self._extending)
        self.more.rows.setRowVisible(self.normalize, not self._extending)
        self.more.rows.setRowVisible(
            self.digits, "split" in trainer.options and not self._extending
        )
        self.changed.emit()
