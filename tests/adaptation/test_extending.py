"""Extended vocabularies, held against the libraries that will load them."""

import random
from functools import cache

import pytest
import sentencepiece
import tokenizers

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.corpus.parallel_sources import open_parallel
from explorer.errors import UnsupportedError
from explorer.formats.export import tokenizer_json
from explorer.formats.recognise import read_vocabulary
from explorer.formats.saving import save_as
from explorer.training.settings import Settings
from explorer.training.trainer import prepare, train
from tests.extending import extend
from tests.references import ours, reference
from tests.tokenizers_1 import ids_in_tokenizers_1

MISTRAL = "mistral/tokenizer.model.v1"


@cache
def lines(code):
    return tuple(open_parallel(None).languages[code].read())


def untouched():
    code = samples.corpus("code").text
    return [*lines("eng_Latn"), *lines("tha_Thai"), code, "cafe\u0301 \t1\n\n"]


def shuffled(code, seed):
    words, chance = " ".join(lines(code)).split(), random.Random(seed)
    spaces = [" ", " ", " ", "\n", "  ", ", 12 "]
    return [
        "".join(word + chance.choice(spaces) for word in chance.sample(words, 8)) for _ in range(40)
    ]


def ids_of(tokenizer, texts):
    return [list(encoding.ids) for encoding in tokenizer.encode_batch(texts)]


def small(split=None):
    corpus = Corpus("small", (*untouched(), *lines("hin_Deva")))
    return train(corpus, Settings(600, split=split)).tokenizer()


def test_marks_change_only_the_corpus_s_script_in_both_versions_of_tokenizers(tmp_path):
    bases = [ours("SmolLM2-135M-Instruct/tokenizer.json")]
    bases += [small(split) for split in ("gpt2", "llama3", "gpt4", r"\P{L}+|[^\P{L}a]+")]
    hindi, other = shuffled("hin_Deva", 1), untouched()
    paths, expected = [tmp_path / f"{number}.json" for number in range(len(bases))], []
    for base, path in zip(bases, paths, strict=True):
        run = extend(base, [*lines("hin_Deva"), lines("tha_Thai")[0]], 40, "marks")
        assert run.notes[0].endswith(": Devanagari.") and run.notes[1].endswith(": Thai.")
        result, old = run.tokenizer(), len(base.vocabulary)
        assert len(result.pre_tokenize(["हिन्दी"])) == 1 < len(base.pre_tokenize(["हिन्दी"]))
        assert result.pre_tokenize(other) == base.pre_tokenize(other)
        assert (result.chat, result.role_ids) == (base.chat, base.role_ids)
        path.write_text(tokenizer_json(result), "utf-8")
        assert read_vocabulary(path).local == base.local
        theirs = tokenizers.Tokenizer.from_file(str(path))
        assert list(map(theirs.id_to_token, range(old))) == base.vocabulary.spellings
        for id in range(old, old + 40):
            assert [token.id for token in theirs.model.tokenize(theirs.id_to_token(id))] == [id]
        expected.append([each.ids for each in theirs.encode_batch(hindi + other)])
        assert ids_of(result, hindi + other) == expected[-1]
    assert ids_in_tokenizers_1(paths, hindi + other) == expected


def test_a_pattern_that_keeps_marks_is_left_alone():
    base = small("o200k")
    run = extend(base, lines("hin_Deva"), 5, "marks")
    assert run.tokenizer().pre_tokenizers == base.pre_tokenizers
    assert "unchanged" in run.notes[0]


def test_marks_from_scratch_take_shared_marks_where_the_corpus_uses_them():
    run = prepare(Corpus("yoruba", ("o\u0323\u0300ro\u0323\u0300",)), Settings(300, split="marks"))
    cut = run.tokenizer().pre_tokenize
    assert len(cut(["o\u0323\u0300ro"])) == 1 < len(cut(["हिन्दी"]))


@pytest.mark.parametrize("code", ["tam_Taml", "jpn_Jpan"])
def test_mistral_keeps_its_ids_and_reaches_every_new_piece(code, tmp_path):
    base, corpus = ours(MISTRAL), ["\n".join(lines(code)), *shuffled(code, 2)[:5]]
    run = extend(base, corpus, 120)
    result = run.tokenizer()
    assert len(result.vocabulary) == 32_120 and run.size_at(0) > 32_000
    save_as(result, path := tmp_path / "new.model")
    theirs = sentencepiece.SentencePieceProcessor(model_file=str(path))
    assert theirs.id_to_piece(list(range(32_000))) == base.vocabulary.spellings
    scores = theirs.get_score(list(range(32_120)))
    assert scores[32_000:] == sorted(set(scores[32_000:]), reverse=True)
    assert scores[32_000] < min(scores[:32_000])
    for id in range(32_000, 32_120):
        assert id in theirs.encode("\n" + theirs.id_to_piece(id).replace("▁", " "))
    assert theirs.encode(untouched()) == reference(MISTRAL).encode(untouched())
    texts = shuffled(code, 3)
    assert ids_of(result, texts) == theirs.encode(texts)
    assert run.lengths[-1] == sum(map(len, theirs.encode(corpus)))


def test_sentencepiece_from_tokenizer_json_and_gguf_is_extended_alike(real, tmp_path):
    gguf = read_vocabulary(real("llama.cpp/models/ggml-vocab-llama-spm.gguf"))
    save_as(gguf, tmp_path / "base.json")
    texts = shuffled("tam_Taml", 4)
    expected = ids_of(extend(gguf, lines("tam_Taml"), 80).tokenizer(), texts)
    result = extend(read_vocabulary(tmp_path / "base.json"), lines("tam_Taml"), 80).tokenizer()
    theirs = tokenizers.Tokenizer.from_str(tokenizer_json(result))
    assert [theirs.encode(text, add_special_tokens=False).ids for text in texts] == expected
    assert max(map(max, expected)) > 32_060
    for id in range(32_000, 32_080):
        assert [token.id for token in theirs.model.tokenize(theirs.id_to_token(id))] == [id]


def test_wordpiece_and_another_split_for_sentencepiece_are_refused():
    with pytest.raises(UnsupportedError, match="is WordPiece"):
        extend(ours("bert-base-uncased/vocab.txt"), ["text"], 5)
    with pytest.raises(UnsupportedError, match="split cannot be changed"):
        extend(ours(MISTRAL), ["text"], 5, "o200k")
