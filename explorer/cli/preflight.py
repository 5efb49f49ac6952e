"""Checks for what would make Qt abort the process instead of raising an error."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from explorer.errors import ExplorerError

_WITHOUT_A_WINDOW = "The commands, such as “tokenizer-explorer encode”, need no window."


def check() -> None:
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise ExplorerError("The window needs Qt. Install it: pip install PySide6-Essentials")
    if sys.platform != "linux" or _has_application():
        return
    qt = Path(spec.origin).parent / "Qt"
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform.startswith("wayland") or (not platform and _wayland_answers()):
        if ";" not in platform and not _wayland_answers():
            raise _no_display("Wayland does not answer")
    elif platform in ("", "xcb"):
        _check_x11(qt)
    _load(qt / "lib" / "libQt6Gui.so.6")


def _has_application() -> bool:
    widgets = sys.modules.get("PySide6.QtWidgets")
    return widgets is not None and widgets.QApplication.instance() is not None


def _wayland_answers() -> bool:
    if sys.platform == "win32":  # which has no AF_UNIX, as mypy knows there
        return False
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name:
        return "WAYLAND_SOCKET" in os.environ
    import socket

    with socket.socket(socket.AF_UNIX) as connection:
        path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)
        return connection.connect_ex(str(path)) == 0


def _check_x11(qt: Path) -> None:
    display = os.environ.get("DISPLAY")
    if not display:
        raise _no_display("DISPLAY is not set")
    _load(qt / "plugins" / "platforms" / "libqxcb.so")
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open: an X server resets when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise _no_display(f"the display {display} does not answer")


def _no_display(cause: str) -> ExplorerError:
    return ExplorerError(
        f"There is no display to open the window on: {cause}. "
        f"Start it from a desktop, or connect with “ssh -X”. {_WITHOUT_A_WINDOW}"
    )


def _load(library: Path) -> None:
    """Loads a part of Qt and all it depends on. Qt is about to, so this costs no time."""
    if not library.exists():
        return  # This Qt is the system's own, whose package manager has seen to its needs.
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        from explorer.cli import system_packages

        command = system_packages.install_command(system_packages.missing_libraries())
        remedy = f"Run: sudo {' '.join(command)}" if command else "Install the package that has it."
        raise ExplorerError(f"The window needs a system library ({error}). {remedy}") from error
