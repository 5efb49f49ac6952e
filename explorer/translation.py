"""Marks what is said to the user, so that it can be translated.

Give each function a whole sentence with named placeholders, and fill them in afterwards:

>>> _("Loading {name}").format(name="GPT-2")
'Loading GPT-2'
>>> ngettext("{count:,} row was skipped.", "{count:,} rows were skipped.", 2).format(count=2)
'2 rows were skipped.'
"""

import gettext

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message in a constant. Pass it through `_` where it is shown."""
    return message
