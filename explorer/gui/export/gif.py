"""Frames as an animated GIF."""

from collections.abc import Iterable
from io import BytesIO
from itertools import product

from PIL import Image
from PySide6.QtGui import QColor, QImage

from explorer.gui.theme import Colors

Frame = tuple[QImage, int]  # and how long it stays, in milliseconds


def gif(frames: Iterable[Frame], colors: Colors) -> bytes:
    """This may run on any thread. All frames share one palette, so that nothing flickers."""
    palette = _palette(colors)
    images = (_indexed(image, duration, palette) for image, duration in frames)
    file = BytesIO()
    next(images).save(file, "GIF", save_all=True, append_images=images, loop=0)
    return file.getvalue()


def _indexed(image: QImage, duration: int, palette: Image.Image) -> Image.Image:
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = Image.frombytes("RGBX", (image.width(), image.height()), bytes(image.constBits()))
    indexed = pixels.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    indexed.info["duration"] = duration
    return indexed


def _palette(colors: Colors) -> Image.Image:
    """The theme's colours, the blends at their edges, and a few for emoji."""
    inks = (colors.text, colors.muted, colors.accent, colors.warning)
    blends = [(colors.card, ink, 12) for ink in inks]
    blends += [(fill, colors.text, 9) for fill in (colors.tile, *colors.tokens)]
    blends += [(fill, colors.tile, 4) for fill in colors.tokens]
    entries = [_mixed(a, b, n / steps) for a, b, steps in blends for n in range(steps)]
    flat = (colors.window, colors.border, colors.accent_soft, colors.accent_faded, *inks)
    entries += [_mixed(each, each, 0) for each in flat]
    entries += product((20, 100, 180, 250), (20, 80, 140, 200), (20, 90, 160, 230))
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for entry in dict.fromkeys(entries) for channel in entry])
    return palette


def _mixed(a: QColor, b: QColor, share: float) -> tuple[int, ...]:
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    return tuple(round(x + (y - x) * share) for x, y in pairs)
