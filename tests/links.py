from contextlib import suppress

import pytest


def symlink(link, target):
    """Makes the link, or skips the test: Windows allows links only with a privilege."""
    with suppress(OSError):
        link.symlink_to(target, target_is_directory=(link.parent / target).is_dir())
    if not link.is_symlink():
        pytest.skip("Symbolic links cannot be made here")
