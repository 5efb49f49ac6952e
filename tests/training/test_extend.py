import pytest
import tokenizers

import explorer
from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.errors import ExplorerError, UnsupportedError
from explorer.formats.export import tokenizer_json
from explorer.training.settings import Settings
from explorer.training.trainer import train
from tests.extending import extend

# Llama 3 has " việc" as a token that merging does not reach.
TEXT = samples.corpus("multilingual").text + " việcx việcy việcz việc" * 20


def small(model="byte-bpe"):
    corpus = Corpus("small", (samples.corpus("english").text,))
    return train(corpus, Settings(500, model, special=("<s>",))).tokenizer()


@pytest.mark.parametrize(
    "name", ["gpt2/tokenizer.json", "roberta-base/vocab.json", "llama3/tokenizer.model"]
)
def test_old_ids_stay_and_every_new_token_is_reachable(real, name):
    base = explorer.load(real(name))
    run = extend(base, [TEXT], 100)
    extended = run.tokenizer()
    old = len(base.vocabulary)
    assert len(extended.vocabulary) == old + 100
    assert extended.vocabulary.spellings[:old] == base.vocabulary.spellings

    theirs = tokenizers.Tokenizer.from_str(tokenizer_json(extended))
    for token in base.added_tokens:
        assert theirs.encode(token.content, add_special_tokens=False).ids == [token.id]
    for id in range(old, old + 100):
        symbols = extended.model.symbols(extended.vocabulary.spelling(id))
        assert [token[0] for token in extended.model.merges.apply(symbols, None)] == [id]
    ids = theirs.encode(TEXT, add_special_tokens=False).ids
    assert list(extended.encode(TEXT).ids) == ids
    assert run.lengths[0] == len(base.encode(TEXT)) > len(ids) == run.lengths[-1]
    english = samples.corpus("english").text
    assert run.tokenizer(0).encode(english).ids == base.encode(english).ids


def test_another_split_and_a_new_special_token():
    base = small()
    settings = Settings(520, split="none", special=("<s>", "<new>"), base=base)
    extended = train(Corpus("test", ("New York", "New York")), settings).tokenizer()
    theirs = tokenizers.Tokenizer.from_str(tokenizer_json(extended))
    assert theirs.encode("<s><new>").ids == [0, 500]
    assert len(theirs.encode("New York").ids) == 1


def test_what_cannot_be_extended_is_refused():
    with pytest.raises(UnsupportedError, match="only plain byte-level BPE"):
        extend(small("unigram"), [TEXT], 10)
    with pytest.raises(ExplorerError, match="above 500"):
        train(Corpus("test", (TEXT,)), Settings(300, base=small()))
