"""The Chat panel's right half: the prompt, with its count, notes and assistant mask."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.analysis.chat.mask import AssistantMask, assistant_mask
from explorer.analysis.chat.origins import Chat
from explorer.gui.tabs.explore.chat.prompt_view import PromptView
from explorer.gui.widgets.labels import Label, button, tooltip
from explorer.translation import _, ngettext

_NOTES_SHARE = 0.3  # of the height, at most, while there is a prompt to show


class Rendered(NamedTuple):
    chat: Chat
    from_template: int
    mask: AssistantMask

    @classmethod
    def of(cls, chat: Chat) -> "Rendered":
        """This runs the template, so call it in a job."""
        mask = assistant_mask(chat, chat.document.encoding)
        return cls(chat, int(chat.from_template.sum()), mask)


class ChatResult(QWidget):
    open_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rendered: Rendered | None = None
        self.summary, self.legend = Label(role="strong"), Label(role="caption", wrap=True)
        self.open = button(_("Open in the editor"), self.open_asked.emit, "quiet")
        self.remarks = Label(role="remark", wrap=True)
        self.remarks.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._remarks_area = QScrollArea(widgetResizable=True)
        self._remarks_area.setFrameShape(QScrollArea.Shape.NoFrame)
        self._remarks_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._remarks_area.setAccessibleName(_("Notes on the prompt"))
        self._remarks_area.setWidget(self.remarks)
        self.remarks.setAutoFillBackground(False)
        self._remarks_area.viewport().setAutoFillBackground(False)
        self.view = PromptView()
        self.view.picked.connect(self._explain)
        self.masked = QCheckBox(_("Assistant mask"))
        self.masked.setToolTip(tooltip(_("Show the tokens that training computes its loss on.")))
        self.masked.toggled.connect(self._draw)
        heading, column = QHBoxLayout(), QVBoxLayout(self)
        heading.addWidget(self.summary, 1)
        heading.addWidget(self.open)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        column.addLayout(heading)
        column.addWidget(self._remarks_area)
        column.addWidget(self.view, 1)
        column.addWidget(self.legend)

    def show_prompt(self, rendered: Rendered) -> None:
        """The notes stay until `show_remarks`, so that the prompt does not jump while one types."""
        stale, self._rendered = self._rendered is None, rendered
        if stale:
            self.show_remarks([])
        self._draw()

    def show_nothing(self, summary: str, remarks: list[str]) -> None:
        self._rendered = None
        self.summary.setText(summary)
        self.show_remarks(remarks)
        self._draw()

    def show_remarks(self, remarks: list[str]) -> None:
        bullet = "• " * (len(remarks) > 1)
        self.remarks.setText("\n".join(bullet + remark for remark in remarks))
        self._remarks_area.setVisible(bool(remarks))
        self._fit_remarks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_remarks()

    def _fit_remarks(self) -> None:
        line = self.remarks.fontMetrics().lineSpacing()
        room = self.height() * (_NOTES_SHARE if self._rendered else 0.7) // line * line
        wanted = self.remarks.heightForWidth(self.width())
        self._remarks_area.setFixedHeight(max(line, min(wanted, int(room))))

    def _draw(self) -> None:
        self.open.setEnabled(self._rendered is not None)
        self.legend.setVisible(self._rendered is not None)
        if self._rendered is None:
            self.view.show_chat(None)
            return
        chat, from_template, mask = self._rendered
        total, masked = len(mask.tokens), self.masked.isChecked()
        self.view.show_chat(chat, mask.tokens if masked else None)
        if not masked:
            summary = ngettext(
                "{total:,} token, {part:,} from the template",
                "{total:,} tokens, {part:,} from the template",
                total,
            )
        elif mask.exact:
            summary = ngettext(
                "{total:,} token, {part:,} trained on",
                "{total:,} tokens, {part:,} trained on",
                total,
            )
        else:
            summary = ngettext(
                "{total:,} token, about {part:,} trained on",
                "{total:,} tokens, about {part:,} trained on",
                total,
            )
        part = int(mask.tokens.sum()) if masked else from_template
        self.summary.setText(summary.format(total=total, part=part))
        self._explain()

    def _explain(self) -> None:
        parts = self._legend(), self.view.describe(self.view.selected)
        self.legend.setText("   ".join(filter(None, parts)))

    def _legend(self) -> str:
        if self._rendered is None:
            return ""
        if not self.masked.isChecked():
            if self._rendered.chat.traced:
                return _("Outlined tokens are the template's.")
            return _("Outlined tokens are the template's, by estimate: it rewrites the messages.")
        if self._rendered.mask.exact:
            return _("Filled tokens are in {% generation %} blocks.")
        return _("An estimate: the template has no {% generation %}.")
