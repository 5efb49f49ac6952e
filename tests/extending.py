"""A short way to extend a vocabulary."""

from explorer.corpus.corpus import Corpus
from explorer.training.settings import Settings
from explorer.training.trainer import train


def extend(base, texts, merges, split=None):
    settings = Settings(len(base.vocabulary) + merges, split=split, base=base)
    return train(Corpus("new text", tuple(texts)), settings)
