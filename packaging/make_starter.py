"""Trains resources/starter.json on the sample texts: python packaging/make_starter.py [OUT]"""

import sys
from pathlib import Path

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.formats.saving import save_as
from explorer.training.settings import Settings
from explorer.training.trainer import train

SAMPLES = ("english", "multilingual", "code")
SETTINGS = Settings(vocab_size=1800, special=("<|endoftext|>",))


def main(output: Path) -> None:
    texts = tuple(samples.corpus(name).text for name in SAMPLES)
    run = train(Corpus("starter", texts), SETTINGS)
    save_as(run.tokenizer(), output)
    print(run.outcome)


if __name__ == "__main__":
    default = Path(__file__).parent.parent / "resources" / "starter.json"
    main(Path(sys.argv[1]) if sys.argv[1:] else default)
