"""Trimming's two promises, held against tokenizers."""

import json
import random
from functools import cache

import pytest
import tokenizers
from tokenizers import models, pre_tokenizers, trainers

from explorer.adaptation.trimming.report import trim_to
from explorer.adaptation.trimming.trimmed import trimmed
from explorer.corpus.corpus import Corpus
from explorer.formats.export import saved_json
from explorer.formats.recognise import read_vocabulary
from explorer.training.scripts import characters_in
from tests.adaptation.test_extending import MISTRAL, lines, shuffled, untouched
from tests.adaptation.test_report import flores, needs_flores
from tests.references import ours, reference
from tests.texts import seeded_texts

XLM_R = "xlm-roberta-base/tokenizer.json"
MODELS = ["unigram", "wordpiece", "bytes", "whole-words", "fallback", "affixes"]
SCRIPTS = ("Devanagari", "Latin")
SIGNS = "5 µm ㈱ ℵ ﬁ ™ ½ 😀 0000---- e\u0301 ## \n\n\t"


@cache
def learned(kind):
    """Trained by tokenizers, on several scripts."""
    codes = ("eng_Latn", "hin_Deva", "tam_Taml", "ell_Grek", "zho_Hans", "vie_Latn")
    texts = [SIGNS, "### ## #### ##x"] * 9 + [line for code in codes for line in lines(code)]
    options = {"vocab_size": 2500, "special_tokens": ["<unk>", "<s>"], "show_progress": False}
    split, trainer = pre_tokenizers.Metaspace(), trainers.BpeTrainer(**options)
    if kind == "unigram":
        model, trainer = models.Unigram(), trainers.UnigramTrainer(unk_token="<unk>", **options)
    elif kind == "wordpiece":
        model, trainer = models.WordPiece(unk_token="<unk>"), trainers.WordPieceTrainer(**options)
        split = pre_tokenizers.BertPreTokenizer()
    elif kind == "affixes":
        affixes = {"continuing_subword_prefix": "##"}
        model = models.BPE(unk_token="<unk>", **affixes)
        split, trainer = pre_tokenizers.WhitespaceSplit(), trainers.BpeTrainer(**options, **affixes)
    elif kind == "fallback":
        options["special_tokens"] += [f"<0x{byte:02X}>" for byte in range(256)]
        model = models.BPE(unk_token="<unk>", byte_fallback=True)
        trainer = trainers.BpeTrainer(**options)
    else:
        model, split = models.BPE(ignore_merges=kind == "whole-words"), pre_tokenizers.ByteLevel()
        trainer = trainers.BpeTrainer(initial_alphabet=split.alphabet(), **options)
    theirs = tokenizers.Tokenizer(model)
    theirs.normalizer, theirs.pre_tokenizer = tokenizers.normalizers.NFKC(), split
    theirs.train_from_iterator(texts, trainer)
    return theirs.to_str()


def both(text, tmp_path):
    (path := tmp_path / "tokenizer.json").write_text(text, "utf-8")
    return read_vocabulary(path), tokenizers.Tokenizer.from_file(str(path))


def ids(theirs, texts):
    return [each.ids for each in theirs.encode_batch(list(texts), add_special_tokens=False)]


def old_ids(trimming, size, texts):
    """What tokenizers makes of the texts with the saved file, in the old numbering."""
    kept = trimming.ranking.kept(size)
    theirs = tokenizers.Tokenizer.from_str(saved_json(trimmed(trimming.base, kept)))
    assert theirs.get_vocab_size() == len(kept)
    return [kept[each].tolist() for each in ids(theirs, texts)]


def texts_in_the_scripts(seed):
    chance = random.Random(seed)
    words = " ".join([*lines("hin_Deva"), *lines("vie_Latn"), *lines("eng_Latn")]).split()
    pools = [sorted(characters_in(name)) for name in (*SCRIPTS, "Common", "Inherited")]
    pools += [words, words, SIGNS.split(" "), [" "], [" "]]
    return ["".join(chance.choice(chance.choice(pools)) for _ in range(12)) for _ in range(600)]


@pytest.mark.parametrize("kind", MODELS)
def test_text_in_the_scripts_is_cut_as_before(kind, tmp_path):
    base, theirs = both(learned(kind), tmp_path)
    trimming, texts = trim_to(base, scripts=SCRIPTS), texts_in_the_scripts(1)
    size = trimming.sizes[-1]
    assert size < 0.8 * len(base.vocabulary)
    assert old_ids(trimming, size, texts) == ids(theirs, texts)


@pytest.mark.parametrize("kind", MODELS)
def test_the_data_is_cut_as_before_at_any_size_that_holds_it(kind, tmp_path):
    base, theirs = both(learned(kind), tmp_path)
    data = [*shuffled("hin_Deva", 2)[:6], *seeded_texts(3, 15), "### ##x"]
    data = [text.encode(errors="replace").decode() for text in data]
    trimming = trim_to(base, [Corpus("data", tuple(data))])
    data += [line for text in data for line in text.replace("\r", "\n").split("\n")]
    needed = trimming.ranking.data
    assert needed < 0.6 * len(base.vocabulary)
    for size in (needed, random.Random(4).randint(needed, trimming.sizes[-1])):
        assert old_ids(trimming, size, data) == ids(theirs, data)

    smaller = trimming.at(size := (trimming.ranking.spelled + needed) // 2)
    assert len(smaller.tokenizer.vocabulary) == size and smaller.changed_words > 0
    after, unknown = old_ids(trimming, size, data), theirs.token_to_id("<unk>")
    assert after != ids(theirs, data)
    assert [unknown in each for each in after] <= [unknown in each for each in ids(theirs, data)]


def test_a_word_that_wordpiece_cannot_finish_stays_unknown(tmp_path):
    vocab = {token: id for id, token in enumerate(["[UNK]", "a", "x", "ab", "##bc"])}
    theirs = tokenizers.Tokenizer(models.WordPiece(vocab, unk_token="[UNK]"))
    base, theirs = both(theirs.to_str(), tmp_path)
    data = ("a", "xbc", "abc")
    trimming = trim_to(base, [Corpus("data", data)])
    assert old_ids(trimming, trimming.ranking.data, data) == ids(theirs, data) == [[1], [2, 4], [0]]


def test_the_curve_and_the_chosen_size_are_what_a_trial_would_cost(tmp_path):
    base, theirs = both(learned("unigram"), tmp_path)
    trimming = trim_to(base, [Corpus("Hindi", lines("hin_Deva"))])
    (cost,) = trimming.held_out.costs
    rest = tuple(line for line in lines("hin_Deva") if line not in cost.lines)
    trial = trim_to(base, [Corpus("rest", rest)])
    assert cost.before == sum(map(len, ids(theirs, cost.lines)))
    points = [*zip(cost.curve.added[::4], cost.curve.tokens[::4], strict=True)]
    for size, tokens in [*points, (123, trimming.at(123).held_out.total.after)]:
        assert tokens == sum(map(len, old_ids(trial, size, cost.lines)))


@pytest.fixture(scope="module")
def xlm_r():
    return trim_to(ours(XLM_R), scripts=SCRIPTS)


def test_xlm_r_keeps_its_ties_and_what_its_normalizer_makes(xlm_r, real):
    theirs, texts = tokenizers.Tokenizer.from_file(str(real(XLM_R))), texts_in_the_scripts(5)
    assert xlm_r.sizes[-1] <= 123_000
    assert old_ids(xlm_r, xlm_r.sizes[-1], texts) == ids(theirs, texts)
    saved = tokenizers.Tokenizer.from_str(saved_json(xlm_r.at(5_000).tokenizer))
    scores = dict(json.loads(theirs.to_str())["model"]["vocab"])
    assert all(scores[p] == score for p, score in json.loads(saved.to_str())["model"]["vocab"])


@needs_flores
def test_xlm_r_changes_no_line_of_flores(xlm_r, real):
    theirs = tokenizers.Tokenizer.from_file(str(real(XLM_R)))
    parts = [(part, code) for part in ("dev", "devtest") for code in ("hin_Deva", "eng_Latn")]
    texts = [line for part in parts for line in flores(*part)]
    assert old_ids(xlm_r, xlm_r.sizes[-1], texts) == ids(theirs, texts)


def test_a_sentencepiece_model_is_trimmed_as_sentencepiece_cuts():
    trimming, texts = trim_to(ours(MISTRAL), scripts=["Latin"]), untouched()[:30]
    assert old_ids(trimming, trimming.sizes[-1], texts) == reference(MISTRAL).encode(texts)
    assert not trimming.at(1_000).lost_characters
