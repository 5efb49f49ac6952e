"""The texts that ship with the application. All are model-written."""

from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from explorer.translation import N_


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    """Pass it through `_` where it is shown."""
    sentence: str = ""
    """A text to watch while a vocabulary is trained on the sample."""
    settings: dict[str, Any] = field(default_factory=dict, compare=False)
    """The training `Settings` that show it best."""

    @property
    def text(self) -> str:
        file = files("explorer.resources") / "samples" / f"{self.name}.txt"
        return file.read_bytes().decode()


EXAMPLE = Sample("example", "The opening example")

_CLASSROOM = {"model": "char-bpe", "vocab_size": 30, "tie_break": "first-seen"}

CORPORA = (
    Sample("english", N_("English prose"), "the reader is learning", {"vocab_size": 456}),
    Sample("japanese", N_("Japanese prose"), "私は東京の学生です", {"vocab_size": 556}),
    Sample("chinese", N_("Chinese prose"), "我们喜欢学习中文", {"vocab_size": 586}),
    Sample("multilingual", N_("Eighteen languages"), "नमस्ते 你好", {"vocab_size": 756}),
    Sample("code", N_("Program code"), "for item in items: return", {"vocab_size": 456}),
    Sample("hello", "hello, hill, world", "hello hill world", _CLASSROOM),
    Sample("low", "low, lower, newest", "lowest newer", _CLASSROOM | {"end_of_word": "</w>"}),
    Sample("ni-hao", "你好, 你们好", "你好", {"vocab_size": 280, "tie_break": "first-seen"}),
)


def corpus(name: str) -> Sample:
    return {sample.name: sample for sample in CORPORA}[name]
