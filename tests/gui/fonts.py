import os

import pytest

needs_han_font = pytest.mark.skipif(
    os.name == "nt", reason="On Windows, Qt's offscreen platform finds no Chinese or Japanese font"
)
