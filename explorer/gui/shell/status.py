"""The strips at the foot of the window: a message, and the progress of a long task."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar

from explorer.gui.state import Message, State
from explorer.gui.theme import theme
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.translation import _


class MessageBar(QFrame):
    """A notice goes by itself. An error stays until it is dismissed."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("messageBar")
        self._shown: list[Message] = []
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 7, 7, 7)
        row.addWidget(self.label, 1)
        row.addWidget(button(_("Dismiss"), self.hide, "quiet"))
        self._expiry = QTimer(self, singleShot=True, interval=10_000)
        self._expiry.timeout.connect(self.hide)
        self.hide()
        state.message_shown.connect(self._show)

    def _show(self, message: Message) -> None:
        lasting = [] if self.isHidden() else [each for each in self._shown if each.lasting]
        self._shown = [*lasting, message] if message.text else lasting
        is_error = any(each.error for each in self._shown)
        self.label.setText("\n".join(each.text for each in self._shown))
        set_role(self, "error" if is_error else "notice")
        self.setVisible(bool(self._shown))
        if is_error:
            self._expiry.stop()
        else:
            self._expiry.start()


class TaskBar(QFrame):
    """Shows the newest job that has a title, once it has run for a moment."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("taskBar")
        self.setProperty("role", "notice")
        self._worker = state.worker
        self.label = Label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(240)
        self.cancel = button(_("Cancel"), self._cancel, "quiet")
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 7, 7, 7)
        row.addWidget(self.label, 1)
        row.addWidget(self._bar)
        row.addWidget(self.cancel)
        self._delay = QTimer(self, singleShot=True, interval=300)
        self._delay.timeout.connect(self.show)
        self.hide()
        state.worker.progressed.connect(self._update)

    def _update(self) -> None:
        if not (shown := self._worker.shown):
            self._delay.stop()
            self.hide()
            return
        newest = shown[-1][1]
        self.label.setText(f"{newest.title}…")
        self._bar.setMaximum(1000 if newest.total or theme.reduced_motion else 0)
        self._bar.setValue(1000 * newest.done // max(newest.total, 1))
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()

    def _cancel(self) -> None:
        for job, _progress in self._worker.shown[-1:]:
            job.abandon()
