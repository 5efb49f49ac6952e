"""The rare settings of an extension, in the Adapt dialog."""

from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox, QLineEdit

from explorer.display.glossary import meaning
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.widgets.form_button import FormButton, number_box
from explorer.gui.widgets.keyed import keyed_combo
from explorer.training.settings import SPLITS
from explorer.translation import _

_RECOMMENDED, _CUSTOM = "recommended", "custom"
_USUAL_TOKENS = 2_000


@dataclass(frozen=True)
class ExtensionChoice:
    tokens: int
    recommended: bool
    """Whether the diagnosis chooses the split."""
    split: str | None
    own_script: bool | None


def own_script_box() -> QCheckBox:
    """Ticked, it stands for the `own_script` None."""
    box = QCheckBox(_("Learn only the text's own script, unless that is Latin"))
    box.setChecked(True)
    return box


class ExtensionSettings(FormButton):
    def __init__(self, base: Tokenizer) -> None:
        super().__init__(_("Settings"))
        splits = {_RECOMMENDED: _("Recommended"), "": _("Its own")}
        splits |= {key: _(title) for key, title in SPLITS.items()}
        self.split = keyed_combo("", splits | {_CUSTOM: _("Custom pattern")})
        self.pattern = QLineEdit(r" ?[\p{L}\p{M}]+|\s+|.")
        self.tokens = number_box(0, 100_000, _USUAL_TOKENS)
        self.tokens.setSingleStep(500)
        self.own_script = own_script_box()
        self.add(_("New tokens to try"), self.tokens)
        if base.vocabulary.byte_level:
            self.add(_("Split"), self.split, _("No token crosses a split."))
            self.add(_("Split pattern"), self.pattern, meaning("Split pattern"))
        self.add("", self.own_script)
        self.changed.connect(self._enable_pattern)
        self._enable_pattern()

    def choice(self) -> ExtensionChoice:
        split = self.split.currentData()
        return ExtensionChoice(
            tokens=self.tokens.value(),
            recommended=split == _RECOMMENDED,
            split=self.pattern.text() if split == _CUSTOM else split or None,
            own_script=None if self.own_script.isChecked() else False,
        )

    def _enable_pattern(self) -> None:
        self.pattern.setEnabled(self.split.currentData() == _CUSTOM)
