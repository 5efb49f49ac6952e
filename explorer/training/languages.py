"""A corpus by language and by line, aligned for a balanced run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from explorer.corpus.corpus import Corpus, name_of
from explorer.corpus.parallel import read_table
from explorer.corpus.parallel_folder import language_files
from explorer.corpus.tables import is_table
from explorer.errors import ExplorerError
from explorer.translation import _, listed

_LINE_END = re.compile(r"\r\n|\r|\n")


def by_file(corpus: Corpus) -> list[Corpus]:
    """A corpus for each file, named by its stem or, where those repeat, by its path."""
    found = list(corpus.files())
    wanted = {*corpus.paths, *language_files(found, [])}
    paths = [path for path in found if path in wanted]
    names = [name_of((path,)) for path in paths]
    if len(set(names)) < len(names):
        names = list(map(str, paths))
    return [
        replace(corpus, name=name, texts=(), data=replace(corpus.data, paths=(path,)))
        for name, path in zip(names, paths, strict=True)
    ]


def joined(corpora: Sequence[Corpus]) -> Corpus:
    """One corpus that names the texts and files of all."""
    texts = tuple(text for corpus in corpora for text in corpus.texts)
    paths = tuple(path for corpus in corpora for path in corpus.paths)
    name = listed([corpus.name for corpus in corpora], 3)
    return (
        corpora[0]
        if len(corpora) == 1
        else replace(corpora[0], name=name, texts=texts, data=replace(corpora[0].data, paths=paths))
    )


def can_be_read_again(corpus: Corpus) -> bool:
    """A pipe cannot."""
    return not any(path.is_fifo() or path.is_char_device() for path in corpus.paths)


def lines_of(corpus: Corpus, notes: list[str]) -> Iterator[str]:
    """The lines of its text files and typed texts. A table's row is one, whatever it holds."""
    for document in corpus.documents(notes):
        if document.is_row:
            yield document.text
            continue
        rest: list[str] = []
        after_return = False
        for part in document.parts:
            first, *others = _LINE_END.split(part.removeprefix("\n" * after_return))
            rest.append(first)
            after_return = part.endswith("\r")
            for line in others:
                yield "".join(rest)
                rest = [line]
        if (last := "".join(rest)) or not document.path:
            yield last


def aligned(corpora: Sequence[Corpus], notes: list[str]) -> list[Corpus]:
    """The languages with their lines in memory. A line that one of them lacks is left out of all.

    A single corpus stands for its files or, if it is one table, for its columns.
    """
    if any(corpus.frequencies for corpus in corpora):
        raise ExplorerError(_("Balancing needs lines of text, not lists of words with counts."))
    if len(corpora) == 1:
        corpora = _languages_in(corpora[0], notes)
    if len(corpora) < 2:
        raise ExplorerError(
            _("Balancing needs two languages or more. Give a file for each, aligned line by line.")
        )
    columns = [[line if line.strip() else "" for line in lines_of(c, notes)] for c in corpora]
    if not _same_length(columns):
        for lines in columns:
            while lines and not lines[-1]:
                lines.pop()
    if not _same_length(columns):
        columns = [list(filter(None, lines)) for lines in columns]
        notes.append(_("Empty lines are skipped, so that the numbers of lines agree."))
    if not _same_length(columns):
        raise _unaligned(corpora, columns)
    rows = [row for row in zip(*columns, strict=True) if all(row)]
    if partial := sum(map(any, zip(*columns, strict=True))) - len(rows):
        note = _("Lines left out because some language lacks them: {count:,}.")
        notes.append(note.format(count=partial))
    return [
        Corpus(corpus.name, tuple(row[number] for row in rows))
        for number, corpus in enumerate(corpora)
    ]


def _languages_in(corpus: Corpus, notes: list[str]) -> list[Corpus]:
    files = by_file(corpus)
    if len(files) != 1 or not is_table(files[0].paths[0]):
        return files
    table = read_table(files[0].paths[0], corpus.data)
    notes += table.notes
    return [
        Corpus(code, tuple(_LINE_END.sub(" ", cell) for cell in language.read()))
        for code, language in table.languages.items()
    ]


def _same_length(columns: list[list[str]]) -> bool:
    return len(set(map(len, columns))) == 1


def _unaligned(corpora: Sequence[Corpus], columns: list[list[str]]) -> ExplorerError:
    sizes = list(map(len, columns))
    counts = [
        f"{corpus.paths[0] if corpus.paths else corpus.name}: {len(lines):,}"
        for corpus, lines in zip(corpora, columns, strict=True)
    ]
    odd_first = sorted(range(len(sizes)), key=lambda number: sizes.count(sizes[number]))
    message = _(
        "Balancing needs the same sentences in each language, line by line, but the numbers of "
        "lines differ ({counts}). Align the files, or train without balancing."
    )
    return ExplorerError(message.format(counts=listed([counts[n] for n in odd_first])))
