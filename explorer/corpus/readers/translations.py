"""Reads translators' files: gettext's catalogues (PO) and translation memories (TMX)."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any
from xml.parsers import expat

from explorer.corpus.readers.reader import Reader, Record, TableFile, undecodable
from explorer.corpus.text import UNDECODABLE, is_encoding
from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _, ngettext

_DECLARED = re.compile(r"""(?:charset=|<\?xml[^>]*encoding=["'])([\w-]+)""")
_PO_DATE = re.compile(r'\s*"POT?-\w+-Date:.*\\n"\s*')
_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # TMX keeps the document's own tags in these
_UNDECODABLE_IN_XML = "\ufdd0"  # a noncharacter, as XML cannot hold a surrogate
_FIRST_UNITS = 2000


class _TranslationReader(Reader):
    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        self._stream = file.text()
        declared = _DECLARED.search("".join(self.head(self._stream, self._stream.chunks())))
        # A guess is made only where the file is not UTF-8, whatever it says.
        name = declared[1] if declared else "UTF-8"
        if self._stream.guessed and is_encoding(name) and not name.upper().startswith("UTF"):
            self._stream = file.text(name)
            del self.notes["encoding"]


class PoReader(_TranslationReader):
    """A row for each message, and one more for each further plural form. It is read whole."""

    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        catalogue = self._read()
        self._messages = [message for message in catalogue if message.id]
        if not self._messages:
            raise file.empty()
        self.columns = ("msgid", "msgstr")
        if any(message.context for message in self._messages):
            self.columns += ("msgctxt",)
        self.languages = {"msgid": "msgid", "msgstr": catalogue.locale_identifier or "msgstr"}
        if count := sum(message.fuzzy for message in self._messages):
            self.notes["fuzzy"] = ngettext(
                "{count:,} translation is marked fuzzy, and is left out.",
                "{count:,} translations are marked fuzzy, and are left out.",
                count,
            ).format(count=count)

    def records(self) -> Iterator[Record]:
        for message in self._messages:
            checkpoint()
            sources = message.id if message.pluralizable else [message.id]
            targets = message.string if message.pluralizable else [message.string]
            for source, target in zip_longest(sources, [] if message.fuzzy else targets):
                cells = [source or "", target or "", message.context or ""]
                if UNDECODABLE in "".join(cells):
                    yield message.lineno, undecodable(self._stream, message.lineno)
                elif source or target:
                    yield message.lineno, dict(zip(self.columns, cells, strict=False))

    def _read(self) -> Any:
        from babel.messages.pofile import PoFileError, read_po

        # Babel refuses a date that gettext accepts, and no date is needed.
        lines = ("" if _PO_DATE.fullmatch(line) else line for line in self._stream.lines())
        try:
            return read_po(lines, ignore_obsolete=True, abort_invalid=True)
        except PoFileError as error:  # Babel counts lines from 0.
            cause = _("it cannot be read as PO at line {line}").format(line=error.lineno + 1)
            raise FileError(self.file.path, cause, _("Mend or remove that line.")) from error
        except (ValueError, LookupError) as error:
            raise self.file.damaged("PO", error) from error


class TmxReader(_TranslationReader):
    """A row for each translation unit, and a column for each language."""

    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        units = [row for _line, row in islice(self.records(), _FIRST_UNITS)]
        self.columns = tuple({name: None for row in units if isinstance(row, dict) for name in row})
        if not self.columns:
            raise file.empty()
        self.languages = {name: name for name in self.columns}

    def records(self) -> Iterator[Record]:
        parser = _TmxParser()
        for line, unit in self._units(parser):
            if parser.has_native_code:
                self.notes["tags"] = _("The formatting tags inside its segments are left out.")
            is_broken = any(_UNDECODABLE_IN_XML in text for text in unit.values())
            yield line, undecodable(self._stream, line) if is_broken else unit

    def _units(self, parser: "_TmxParser") -> Iterator[tuple[int, dict[str, str]]]:
        try:
            for chunk in self._stream.chunks():
                yield from parser.feed(chunk.replace(UNDECODABLE, _UNDECODABLE_IN_XML))
            yield from parser.feed("", is_last=True)
        except (expat.ExpatError, ValueError) as error:
            raise self.file.damaged("TMX", error) from error


class _TmxParser:
    """Finds <tu><tuv xml:lang="en"><seg>Text</seg></tuv>...</tu> in XML that comes in parts."""

    def __init__(self) -> None:
        self.has_native_code = False
        self._units: list[tuple[int, dict[str, str]]] = []
        self._line, self._language = 1, ""
        self._texts: dict[str, list[str]] = {}
        self._spellings: dict[str, str] = {}  # EN-US and en-US are one language
        self._in_text = [False]  # for each open element
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._characters

    def feed(self, text: str, is_last: bool = False) -> list[tuple[int, dict[str, str]]]:
        """The units that this part completes, each with its line and its texts by language."""
        self._units = []
        self._expat.Parse(text, is_last)
        return self._units

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "tu":
            self._line, self._texts = self._expat.CurrentLineNumber, {}
        elif name == "tuv":
            language = attributes.get("xml:lang") or attributes.get("lang") or "und"
            self._language = self._spellings.setdefault(language.casefold(), language)
        self.has_native_code |= name in _NATIVE_CODE
        self._in_text.append(name == "seg" or (self._in_text[-1] and name not in _NATIVE_CODE))

    def _end(self, name: str) -> None:
        self._in_text.pop()
        if name == "tu":
            unit = {language: "".join(parts) for language, parts in self._texts.items()}
            self._units.append((self._line, unit))

    def _characters(self, text: str) -> None:
        if self._in_text[-1]:
            self._texts.setdefault(self._language, []).append(text)
