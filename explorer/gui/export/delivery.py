"""To the clipboard, or to a file. The content is fixed before the user is asked for a name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from explorer.gui.export.exportable import Exportable
from explorer.gui.export.picture import SLIDE, png
from explorer.gui.state import State
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.gui.worker import Job
from explorer.storage.atomic import write_atomically
from explorer.translation import _


def copy_picture(state: State, subject: Exportable, form: str) -> None:
    picture, clipboard = subject.picture(), QGuiApplication.clipboard()
    if form == "PNG":
        clipboard.setImage(picture.cropped_image())
    else:
        svg, content = picture.svg(), QMimeData()
        content.setData("image/svg+xml", svg)
        content.setText(svg.decode())  # Some drawing programs look only there.
        clipboard.setMimeData(content)
    state.show_message(
        _("Copied the {picture} as {form}. {note}")
        .format(picture=subject.title.lower(), form=form, note=picture.note)
        .strip()
    )


def copy_slide(state: State, subject: Exportable) -> None:
    picture = subject.picture()
    QGuiApplication.clipboard().setImage(picture.slide_image())
    copied = _("Copied a picture of {width}×{height} pixels. Paste it into a slide. {note}")
    state.show_message(copied.format(width=SLIDE.width(), height=SLIDE.height(), note=picture.note))


def save_slide(state: State, subject: Exportable) -> None:
    picture = subject.picture()
    make = partial(png, picture.slide_image())
    save(state, subject.widget, f"{subject.stem}-slide.png", make, picture.note)


def save_picture(state: State, subject: Exportable, form: str) -> None:
    picture = subject.picture()
    make = partial(png, picture.cropped_image()) if form == "PNG" else partial(bytes, picture.svg())
    save(state, subject.widget, f"{subject.stem}.{form.lower()}", make, picture.note)


def save(
    state: State, parent: QWidget, name: str, make: Callable[[], bytes], note: str = ""
) -> None:
    ask_where_to_save(parent.window(), name, lambda path: write(state, path, make, note))


def write(state: State, path: Path, make: Callable[[], bytes], note: str = "") -> Job:
    """Writes in the background. If that fails or is cancelled, an older file stays whole."""
    saved = _("Saved {path}. {note}") if note else _("Saved {path}")
    job, saved = Job(state.worker), saved.format(path=path, note=note)
    job.start(
        lambda: write_atomically(path, make()),
        lambda _result: state.show_message(saved),
        title=_("Saving {file}").format(file=path.name),
    )
    return job
