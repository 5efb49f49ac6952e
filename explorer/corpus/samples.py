"""The texts that ship with the application. All are model-written."""

from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Sample:
    name: str
    title: str

    @property
    def text(self) -> str:
        file = files("explorer.resources") / "samples" / f"{self.name}.txt"
        return file.read_bytes().decode()


EXAMPLE = Sample("example", "The opening example")

CORPORA = (
    Sample("english", "English prose"),
    Sample("multilingual", "Eighteen languages"),
    Sample("code", "Program code"),
    Sample("hello", "hello, hill, world"),
    Sample("low", "low, lower, newest"),
)


def corpus(name: str) -> Sample:
    return {sample.name: sample for sample in CORPORA}[name]
