"""Reads a paste: chooses among its lists, and gives the sequences that they hold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from explorer.analysis.ids import bare
from explorer.analysis.ids.listed import Listed
from explorer.analysis.ids.lists import find_lists
from explorer.analysis.ids.logs import cleaned, unfenced
from explorer.analysis.ids.mask import labels_by_list
from explorer.analysis.ids.roles import Role
from explorer.analysis.ids.spellings import Row, item_in_quotes, look_up
from explorer.display.text import shortened, visible
from explorer.engine.vocabulary import Vocabulary
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _, join_list

_MOST_NAMED = 8


@dataclass(frozen=True)
class Pasted:
    form: str  # "ids", "tokens" or "hex"
    sequences: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    lists: tuple[Listed, ...] = ()  # all that were found, if there was a choice to make
    used: tuple[Listed, ...] = ()
    masks: tuple[Listed, ...] = ()  # the training labels that go with those

    @property
    def ids(self) -> list[int] | None:
        """Those of all sequences in order, or None if any has only bytes."""
        if any(row.ids is None for row in self.sequences):
            return None
        return [id for row in self.sequences for id in row.ids or ()]

    @property
    def left_out(self) -> list[Listed]:
        used = {listed.number for listed in self.used}
        used |= {listed.number for listed in self.masks}
        return [listed for listed in self.lists if listed.number not in used]

    @property
    def choice(self) -> str:
        """Says which lists were used and which were left out."""
        used = _names((*self.used, *self.masks))
        if left_out := self.left_out:
            message = _("Used: {used}. Left out: {others}.")
            return message.format(used=used, others=_names(left_out))
        if any(listed.label for listed in self.used):
            return _("Used: {used}.").format(used=used)
        return ""


class ListRefused(ExplorerError):
    """The paste was not read, but it has `lists` that the user may choose from."""

    def __init__(self, message: str, lists: Sequence[Listed]) -> None:
        super().__init__(message)
        self.lists = tuple(lists)


def read_pasted(
    written: str, vocabulary: Vocabulary, form: str | None = None, chosen: Sequence[str] = ()
) -> Pasted:
    """`form` is "ids", "tokens" or "hex", and `chosen` has labels or numbers of lists.

    Without them, the paste's look and its labels decide.
    """
    written = cleaned(written)
    inner = unfenced(written)
    if form == "hex" or (form is None and not chosen and bare.looks_like_hex(inner)):
        return Pasted("hex", (Row(None, bare.read_hex(inner)),))
    spellings = form != "ids" and bare.only_spellings(inner, vocabulary)
    lists = [] if spellings else _lists(written)
    if chosen:
        used = _named(lists, chosen)
    elif not (used := _best(lists, vocabulary, form, inner)):
        lists, used = [], [bare.read_bare(inner, vocabulary, form)]
    labels, notes = labels_by_list(lists, used)
    rows = [row for one in used for row in _rows(one, lists, vocabulary, labels.get(one.number))]
    form = "ids" if all(listed.numeric for listed in used) else "tokens"
    notes = [*_gaps(used), *notes]
    found = (tuple(lists), tuple(used), tuple(labels.values())) if lists else ((), (), ())
    return Pasted(form, tuple(rows), tuple(notes), *found)


def name_of(listed: Listed) -> str:
    if listed.label:
        return shortened(visible(listed.label[:80]).replace("␣", " "), 40)
    return _("list {number}").format(number=listed.number)


def _lists(written: str) -> list[Listed]:
    if re.fullmatch(r"[-0-9\s,.…\[\]]*+", written):
        # With no words about, a number outside the brackets is an id too: one was not copied.
        depth = 0
        for part in re.findall(r"[\[\]]|\d+", written):
            depth += {"[": 1, "]": -1}.get(part, 0)
            if depth <= 0 and part.isdigit():
                return []
    return find_lists(written)


def _named(lists: list[Listed], chosen: Sequence[str]) -> list[Listed]:
    used = []
    for name in chosen:
        found = [one for one in lists if one.label.casefold() == name.casefold()]
        found = found or [one for one in lists if name in (str(one.number), f"list {one.number}")]
        if not found and not lists:
            raise ExplorerError(_("The paste has no lists to choose from."))
        if not found:
            message = _("The paste has no list {name}. It has: {names}.")
            raise ListRefused(message.format(name=item_in_quotes(name), names=_names(lists)), lists)
        used += found
    return used


def _best(
    lists: list[Listed], vocabulary: Vocabulary, form: str | None, written: str
) -> list[Listed]:
    """The lists of the best role, or none if the paste should be read as bare words."""
    fitting = [one for one in lists if form is None or one.numeric == (form == "ids")]
    if form == "tokens" and not fitting:
        fitting = [one for one in lists if one.role is Role.TOKENS]
    if len(lists) > 1 or any(one.label for one in lists):
        fitting = [one for one in fitting if not _other_strings(one, vocabulary)]
    role = min((one.role for one in fitting), default=Role.OTHER)
    best = [one for one in fitting if one.role is role]
    if role is Role.ASIDE and not any(one.label for one in best) and _has_words(written):
        role = Role.OTHER
        if all(vocabulary.id_of(word) is not None for word in written.split()):
            return []
    if role is Role.SETTING and re.search(
        r"(?:prompt_token|input)_ids\W{1,4}(?:None|null)", written
    ):
        role = Role.OTHER
    if role is not Role.OTHER:
        return best
    if lists and (form != "tokens" or any(one.label for one in lists)):
        message = _("No list here looks like ids or tokens. The paste has: {names}.")
        raise ListRefused(message.format(names=_names(lists)), lists)
    return []


def _has_words(written: str) -> bool:
    return bool(re.search(r"[^\W\d]", written))


def _other_strings(listed: Listed, vocabulary: Vocabulary) -> bool:
    """Whether it holds strings that neither its label nor the vocabulary calls tokens."""
    unnamed = listed.role is Role.UNNAMED_TOKENS
    return unnamed and any(look_up(row, vocabulary).ids is None for row in listed.rows)


def _rows(
    listed: Listed, lists: list[Listed], vocabulary: Vocabulary, labels: Listed | None
) -> Iterator[Row]:
    if listed.stray:
        message = _("{word} is not an id. Ids are whole numbers.")
        raise ListRefused(message.format(word=item_in_quotes(listed.stray)), lists)
    name = name_of(listed) if lists else ""
    for number, items in enumerate(listed.rows):
        checkpoint()
        row = look_up(items, vocabulary)
        strings = (item for item in items if isinstance(item, str) and row.ids is None)
        if text := next((item for item in strings if re.search(r"\w\W?\s\w", item)), ""):
            message = _("{text} is a text, not a token. Encode it to get its ids.")
            raise ListRefused(message.format(text=item_in_quotes(text)), lists)
        own = list(map(int, labels.rows[number])) if labels else None
        yield replace(row, name=name, labels=own)


def _gaps(used: list[Listed]) -> Iterator[str]:
    if any(listed.elided for listed in used):
        yield _("The log left ids out at “...”. Print them with .tolist() to get them all.")
    if any(listed.cut_off for listed in used):
        yield _("A list is cut off before its closing bracket, so its end may be missing or wrong.")
    if any(listed.first_missing for listed in used):
        yield _("The first token is missing, because logprobs have no entry for it.")


def _names(lists: Sequence[Listed]) -> str:
    counts = Counter(map(name_of, lists))
    names = [name if count == 1 else f"{name} (×{count:,})" for name, count in counts.items()]
    return join_list(names, _MOST_NAMED)
