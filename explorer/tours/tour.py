"""Tours as data: where their files are, and what a file holds. docs/tours.md gives the format."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.corpus import samples
from explorer.storage.folders import data_folder
from explorer.training.settings import Settings
from explorer.translation import (
    ENGLISH,
    _,
    current_language,
    join_sentences,
)
from explorer.vocabularies import catalogue, sources

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

TABLE_VIEWS = ("row", "neighbours", "untrained")  # those that need the model's embedding table


@dataclass(frozen=True)
class Toy:
    """A vocabulary that is trained when the tour starts, and kept nowhere."""

    title: str
    settings: Settings
    sample: str = ""
    corpus: str = ""
    every_character: bool = False  # all of Unicode is added to its alphabet

    def train(self) -> Tokenizer:
        from explorer.corpus.corpus import Corpus
        from explorer.tours.alphabet import with_every_character
        from explorer.training.trainer import train

        text = samples.corpus(self.sample).text if self.sample else self.corpus
        run = train(Corpus(self.title, texts=(text,)), self.settings)
        tokenizer = replace(run.tokenizer(), name=self.title)
        return (with_every_character(tokenizer) if self.every_character else tokenizer).prepared()


@dataclass(frozen=True)
class Published:
    """A vocabulary of the catalogue. Until it has been downloaded, `otherwise` stands in."""

    entry: catalogue.Entry
    otherwise: str


@dataclass(frozen=True)
class Step:
    """Complete in itself, so that steps can be shown in any order."""

    title: str
    caption: str
    remark: str = ""  # true only of the step's own text and vocabulary
    view: str = "text"
    text: str = ""
    vocabulary: str = sources.STARTER
    merge: int = 0
    byte: int = 0x20
    keep: int | None = None  # the ids to decode are ids[:keep]
    languages: str = ""
    compare: str = ""  # a second vocabulary, to stand beside the first
    under: str = ""  # what is written under each tile
    figures: tuple[tuple[str, str], ...] = ()  # each with its name
    points: tuple[str, ...] = ()
    cue: str = ""  # a remark about keys or typing, which a handout leaves out
    question: str = ""  # that this step answers
    asking: bool = False  # this is the question itself, and the answer is hidden

    @property
    def with_remark(self) -> str:
        return join_sentences([self.caption, self.remark, self.cue])

    def asked(self) -> Step:
        """The slide that puts this step's question."""
        caption = _("Work it out, or guess.")
        return replace(
            self, title=self.question, caption=caption, remark="", cue="", question="", asking=True
        )


@dataclass(frozen=True)
class Tour:
    title: str
    vocabularies: dict[str, Toy | Published]
    steps: tuple[Step, ...]
    path: Path
    language: str = ENGLISH  # of its captions, and so of the figures in them
    loaded: dict[str, Tokenizer] = field(default_factory=dict)  # by `load_tour`

    def on_paper(self, answers: bool) -> Tour:
        """Without its cues, and for a worksheet without the steps that answer a question."""
        steps = (replace(step, cue="") for step in self.steps if answers or not step.question)
        return replace(self, steps=tuple(steps))

    def load_vocabularies(self) -> dict[str, Tokenizer]:
        """Without the network. A published vocabulary that is not here is its stand-in."""
        loaded = {sources.STARTER: sources.load(sources.STARTER)}
        for name, each in self.vocabularies.items():
            if isinstance(each, Toy):
                loaded[name] = each.train()
        for name, each in self.vocabularies.items():
            if isinstance(each, Published):
                here = sources.is_downloaded(each.entry)
                loaded[name] = sources.load(each.entry.source) if here else loaded[each.otherwise]
        return loaded


def own_folder() -> Path:
    return data_folder() / "tours"


def built_in() -> list[Path]:
    """The lecture, in order, in the window's language or else in English."""
    folder = Path(str(files("explorer.resources") / "tours"))
    paths = _in(folder / current_language()) or _in(folder)
    return sorted(paths, key=lambda path: int(path.name.partition("-")[0]))


def neighbour(path: Path, by: int) -> Path | None:
    """The tour after (1) or before (-1) this one, if both are part of the lecture."""
    lecture = built_in()
    if path in lecture and 0 <= (place := lecture.index(path) + by) < len(lecture):
        return lecture[place]
    return None


def own() -> list[Path]:
    return _in(own_folder())


def _in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.toml"))
