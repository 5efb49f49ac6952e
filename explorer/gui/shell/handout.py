"""Makes a PDF of tours in a process that has no window.

The window asks a child process for it, so its own theme, tabs and tour are left alone.
"""

import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QApplication

from explorer import process
from explorer.analysis import child_process
from explorer.errors import ExplorerError
from explorer.gui.presentation.handout import handout
from explorer.gui.shell.language import install_language
from explorer.gui.theme import theme
from explorer.progress import Progress, report, watching
from explorer.tours.tour_file import load_tour
from explorer.translation import _


@dataclass(frozen=True)
class Handout:
    paths: list[Path]
    language: str  # of the labels on the slides
    answers: bool

    def make(self) -> bytes:
        """Takes over this process's language and theme."""
        process.prepare_for_drawing()
        application = QApplication.instance() or QApplication(sys.argv[:1])
        application.setApplicationName("Tokenizer Explorer")
        install_language(self.language)
        theme.install()
        theme.set_mode("light")
        theme.reduced_motion = True
        report(_("Preparing the tour"))
        with watching(lambda _progress: None):  # the training of each small vocabulary is no news
            tours = [load_tour(path).on_paper(self.answers) for path in self.paths]
        return handout(tours)

    def make_in_child(self) -> bytes:
        """Reports the child's progress, and can be cancelled."""
        child = child_process.start("handout")
        assert child.stdin and child.stdout
        answer: object = None
        try:
            with suppress(EOFError, OSError):
                pickle.dump(self, child.stdin)
                child.stdin.flush()
                while isinstance(answer := pickle.load(child.stdout), Progress):
                    report(answer.title, answer.done, answer.total)
        finally:
            child_process.kill(child)
            child.stdout.close()
        if isinstance(answer, bytes):
            return answer
        failed = _("The PDF could not be made. Run “tokenizer-explorer tour” to see why.")
        raise ExplorerError(answer if isinstance(answer, str) else failed)


def serve() -> None:
    """Runs in the child. It sends its progress, and then the PDF or a message."""

    def send(answer: Progress | bytes | str | None) -> None:
        if answer:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()

    try:
        with watching(send):
            send(pickle.load(sys.stdin.buffer).make())
    except ExplorerError as error:
        send(str(error))
