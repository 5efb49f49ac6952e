"""Brings the translations in resources/locale up to date with the source, and compiles them.

python packaging/make_catalogues.py [LANGUAGE]...    a new language, such as ko, gets an empty one
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "resources" / "locale"
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
HEADER = "# Tokenizer Explorer. These translations are model-written."


def template() -> Catalog:
    """Every message of the source. Line numbers are left out, as each edit would move them."""
    catalog = Catalog()
    for file, _line, message, comments, context in extract_from_dir(
        ROOT / "explorer", keywords=KEYWORDS, comment_tags=["Translators:"]
    ):
        catalog.add(message, None, [(file, None)], auto_comments=comments, context=context)
    return catalog


def po_file(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / "explorer.po"


def read(language: str) -> Catalog:
    with po_file(language).open("rb") as file:
        return read_po(file, locale=language)


def compiled(catalog: Catalog) -> bytes:
    write_mo(data := BytesIO(), catalog)
    return data.getvalue()


def update(language: str, source: Catalog) -> None:
    path = po_file(language)
    catalog = read(language) if path.exists() else Catalog(language, fuzzy=False)
    catalog.project, catalog.version, catalog.header_comment = "Tokenizer Explorer", "", HEADER
    catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = ""
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    catalog.revision_date = catalog.creation_date
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(language)))
    missing = sum(
        not (all(each.string) if each.pluralizable and each.string else each.string)
        for each in catalog
    )
    print(f"{language}: {len(catalog):,} messages, {missing:,} to translate")


if __name__ == "__main__":
    source = template()
    for language in sorted({*sys.argv[1:], *(path.name for path in LOCALE.glob("*/"))}):
        update(language, source)
