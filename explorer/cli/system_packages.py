"""What Qt needs from a Linux system, and how to install it.

The set-up script uses this before anything is installed, so it imports only the standard library.
"""

import ctypes
import shutil
import subprocess
from collections.abc import Iterable

_MANAGERS = (
    ("apt-get", "install", "-y", "--no-install-recommends"),
    ("dnf", "install", "-y"),
    ("pacman", "-S", "--needed", "--noconfirm"),
)
# Each need's package under those managers, in the same order.
_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": (
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
_FONTS = {  # By fontconfig's language codes; the last is emoji.
    "am ar hi my th": ("fonts-noto-core", "default-fonts-other-sans", "noto-fonts"),
    "ja ko zh-cn": ("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk"),
    "und-zsye": ("fonts-noto-color-emoji", "default-fonts-core-emoji", "noto-fonts-emoji"),
}
_PROGRAMS = {
    "fc-list": ("fontconfig", "fontconfig", "fontconfig"),
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    "xauth": ("xauth", "xorg-x11-xauth", "xorg-xauth"),
    "desktop-file-validate": ("desktop-file-utils", "desktop-file-utils", "desktop-file-utils"),
    "appstreamcli": ("appstream", "appstream", "appstream"),
}


def missing_libraries() -> list[str]:
    return [library for library in _LIBRARIES if not _loads(library)]


def missing_fonts() -> list[str]:
    if not shutil.which("fc-list"):
        return ["fc-list", *_FONTS]
    return [font for font in _FONTS if not _has_fonts(font)]


def missing_test_programs() -> list[str]:
    return [program for program in _PROGRAMS if not shutil.which(program)]


def install_command(needs: Iterable[str]) -> list[str] | None:
    """To be run as root. None if nothing is needed or the package manager is not known."""
    packages = _LIBRARIES | _FONTS | _PROGRAMS
    for column, manager in enumerate(_MANAGERS):
        if shutil.which(manager[0]):
            names = sorted({packages[need][column] for need in needs})
            return [*manager, *names] if names else None
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_fonts(languages: str) -> bool:
    queries = (["fc-list", "--quiet", f":lang={code}"] for code in languages.split())
    return all(subprocess.run(query, check=False).returncode == 0 for query in queries)
