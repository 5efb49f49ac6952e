"""File names that Windows keeps for itself. Files move between systems, so all avoid them."""

import re

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *", re.IGNORECASE)


def is_device(name: str) -> bool:
    """Whether Windows takes the file name for a device, as it does whatever follows a dot.

    >>> is_device("Aux.v2.json"), is_device("auxiliary.json")
    (True, False)
    """
    return bool(_DEVICE.fullmatch(name.partition(".")[0]))
