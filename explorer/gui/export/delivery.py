"""To the clipboard, or to a file. The content is fixed before the user is asked for a name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from explorer.gui.export.exportable import Exportable
from explorer.gui.export.picture import DRAWING, SLIDE, Picture, png
from explorer.gui.state import State
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.gui.worker import Job
from explorer.storage.atomic import write_atomically
from explorer.storage.outputs import check_output
from explorer.translation import _

T = TypeVar("T")
_FORMS: dict[str, Callable[[Picture], QImage | bytes]] = {
    "PNG": Picture.cropped_image,
    "SVG": Picture.svg,
}


def copy_picture(state: State, subject: Exportable, form: str) -> None:
    def copy(content: QImage | bytes, note: str) -> None:
        if isinstance(content, QImage):
            QGuiApplication.clipboard().setImage(content)
        else:
            mime = QMimeData()
            mime.setData("image/svg+xml", content)
            mime.setText(content.decode())  # Some drawing programs look only there.
            QGuiApplication.clipboard().setMimeData(mime)
        copied = _("Copied the {picture} as {form}. {note}")
        state.show_message(
            copied.format(picture=subject.title.lower(), form=form, note=note).strip()
        )

    _draw(state, subject, _FORMS[form], copy)


def copy_slide(state: State, subject: Exportable) -> None:
    def copy(image: QImage, note: str) -> None:
        QGuiApplication.clipboard().setImage(image)
        copied = _("Copied a picture of {width}×{height} pixels. Paste it into a slide. {note}")
        state.show_message(copied.format(width=SLIDE.width(), height=SLIDE.height(), note=note))

    _draw(state, subject, Picture.slide_image, copy)


def save_slide(state: State, subject: Exportable) -> None:
    _draw(state, subject, Picture.slide_image, partial(_save, state, subject, "-slide.png"))


def save_picture(state: State, subject: Exportable, form: str) -> None:
    _draw(state, subject, _FORMS[form], partial(_save, state, subject, f".{form.lower()}"))


def _draw(
    state: State, subject: Exportable, make: Callable[[Picture], T], then: Callable[[T, str], None]
) -> None:
    def work() -> tuple[T, str]:
        assert subject.picture
        picture = subject.picture()
        return make(picture), picture.note

    Job(state.worker).run_here(work, lambda made: then(*made), _(DRAWING))


def _save(
    state: State, subject: Exportable, ending: str, content: QImage | bytes, note: str
) -> None:
    make = partial(png, content) if isinstance(content, QImage) else partial(bytes, content)
    save(state, subject.widget, subject.stem + ending, make, note)


def save(
    state: State, parent: QWidget, name: str, make: Callable[[], bytes], note: str = ""
) -> None:
    ask_where_to_save(parent.window(), name, lambda path: write(state, path, make, note))


def write(state: State, path: Path, make: Callable[[], bytes], note: str = "") -> Job:
    """Writes in the background. If that fails or is cancelled, an older file stays whole."""
    return write_with(state, path, lambda: write_atomically(path, make()), note)


def write_with(state: State, path: Path, writer: Callable[[], object], note: str = "") -> Job:
    """Runs a function that writes `path` in the background, unless that file is an open input.

    An earlier export that merely lies in an open folder is no input.
    """
    inputs, exported_at = state.inputs(), state.exported.get(path)

    def work() -> float | None:
        is_earlier_export = exported_at is not None and exported_at == _modified_at(path)
        check_output(path, inputs.paths if is_earlier_export else inputs.files())
        writer()
        return _modified_at(path)

    def done(modified_at: float | None) -> None:
        state.exported[path] = modified_at
        saved = _("Saved {path}. {note}") if note else _("Saved {path}")
        state.show_message(saved.format(path=path, note=note))

    job = Job(state.worker)
    job.start(work, done, title=_("Saving {file}").format(file=path.name))
    return job


def _modified_at(path: Path) -> float | None:
    try:
        return path.stat().st_mtime
    except OSError:
        return None
