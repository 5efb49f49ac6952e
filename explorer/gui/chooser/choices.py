"""What the picker offers, and what a search leaves of it."""

from dataclasses import dataclass
from pathlib import Path

from explorer.translation import N_, _
from explorer.vocabularies import address, catalogue, hub, library, recent, sources

ON_THIS_COMPUTER = N_("On this computer")


@dataclass(frozen=True)
class Choice:
    section: str
    title: str
    about: str
    source: str | Path
    pattern: str | None = None
    status: str = ""
    needs_download: bool = False
    keywords: str = ""
    saved: library.Saved | None = None


def all_choices() -> list[Choice]:
    return [
        *(
            Choice(_("Your vocabularies"), saved.name, "", saved.path, saved=saved)
            for saved in library.entries()
        ),
        *(
            Choice(
                _("Recent files"), file.path.name, str(file.path.parent), file.path, file.pattern
            )
            for file in recent.entries()
        ),
        Choice(
            _("Built in"), "Starter", _("A small one, trained on the sample texts"), sources.STARTER
        ),
        *map(_from_catalogue, catalogue.ENTRIES),
        *(
            _from_hub(_("Downloaded"), place, is_here=True)
            for source in hub.downloaded()
            if not catalogue.find(source) and (place := address.parse(source))
        ),
    ]


def search(choices: list[Choice], query: str) -> list[Choice]:
    """The choices that hold every word, led by the path or Hub id that the query spells."""
    query = query.strip()
    words = _folded(query).split()
    found = [
        choice
        for choice in choices
        if all(
            word in _folded(f"{choice.title} {choice.about} {choice.keywords}") for word in words
        )
    ]
    found.sort(key=lambda choice: not _is_named(choice, query))
    if Path(query).name != query and (path := sources.as_path(query)):
        return [Choice(_(ON_THIS_COMPUTER), path.name, str(path.parent), path), *found]
    if not (place := address.parse(query)):
        return found
    entry = catalogue.find(str(place))
    # Revisions and paths are told apart by letter case and hyphens, which a search ignores.
    known = [c for c in choices if c.source == (entry.source if entry else str(place))]
    typed = known[0] if known else _from_hub("Hugging Face", place, is_here=False)
    others = [choice for choice in found if choice != typed]
    # A bare word, such as "bert-base", is more often the start of a name in the list.
    if "/" not in query and not known:
        return [*others, typed]
    return sorted([typed, *others], key=lambda c: not (c.saved and c.title == query))


def _from_hub(section: str, place: address.Address, *, is_here: bool) -> Choice:
    status = _(ON_THIS_COMPUTER) if is_here else _("Download")
    return Choice(section, place.repository, place.details, str(place), None, status, not is_here)


def _from_catalogue(entry: catalogue.Entry) -> Choice:
    is_here = sources.is_downloaded(entry)
    return Choice(
        _("Well-known tokenizers"),
        entry.title,
        _(entry.about),
        entry.source,
        status=_(ON_THIS_COMPUTER)
        if is_here
        else _("Needs sign-in")
        if entry.gated
        else _("Download"),
        needs_download=not is_here,
        keywords=f"{entry.name} {entry.repository}",
    )


def _is_named(choice: Choice, name: str) -> bool:
    return _folded(name) in (_folded(choice.title), _folded(str(choice.source)))


def _folded(text: str) -> str:
    """So that "gpt4" finds "GPT-4"."""
    return text.casefold().replace("-", "")
