import random

import pytest
import tokenizers

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.errors import ExplorerError
from explorer.formats.export import tokenizer_json
from explorer.training.bpe import textbook
from explorer.training.settings import Settings
from explorer.training.trainer import train


def invented(name, seed):
    chance = random.Random(f"{name}{seed}")
    words = ["".join(chance.choices(name, k=chance.randint(1, 7))) for _ in range(15)]
    return Corpus(name, tuple(" ".join(chance.choices(words, k=5)) for _ in range(12)))


@pytest.mark.parametrize("seed", range(4))
def test_each_merge_is_the_best_pair_of_the_dearest_language(seed):
    languages = [invented(name, seed) for name in ("abc", "bcdé", "αβa")]
    base = train(languages[0], Settings(262)).tokenizer() if seed % 2 else None
    run = train(languages, Settings(290, min_frequency=1, base=base, balance=True))
    start = run.tokenizer(0)
    words = {
        each.name: [
            (tuple(token[0] for token in start.model.tokenize_word(word)), 1)
            for word in start.pre_tokenize(each.texts)
        ]
        for each in languages
    }
    assert run.size_at(run.steps) == 290
    for step, merge in enumerate(run.merges):
        lengths = {name: sum(len(word) for word, _ in some) for name, some in words.items()}
        assert run.language_lengths(step) == lengths and run.lengths[step] == sum(lengths.values())
        assert merge.language == max(lengths, key=lengths.get)
        ranking, _ = next(textbook.learn(words[merge.language], run.spellings[: merge.token]))
        assert (merge.top[0][:2], merge.top[0].times) == ranking[0]
        for some in words.values():
            some[:] = [(textbook.merge(word, ranking[0][0], merge.token), 1) for word, _ in some]
        apart = (run.joined_at > step) & (run.start.words.symbols >= 0)
        assert run.start.words.weights()[apart].sum() == run.lengths[step]
    assert merge.language in run.scene(run.steps, lambda token: token.spelling).reason


def test_files_are_aligned_as_people_save_them_or_refused_by_name(tmp_path):
    texts = {"a": "one\ntwo\n\n\n", "b": "uno\r\ndos", "c": "un\ndeux\ntrois\n"}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_bytes(text.encode())
    a, b, c = sorted(tmp_path.glob("*.txt"))
    (table := tmp_path / "both.csv").write_text("a,b\none,uno\ntwo,dos\n")
    settings = Settings(260, balance=True)
    for paths in ((a, b), (table,)):
        assert train(Corpus("", data=DataSet(paths)), settings).language_lengths(0) == {
            "a": 6,
            "b": 6,
        }
    with pytest.raises(ExplorerError, match=r"c\.txt: 3"):
        train(Corpus("", data=DataSet((a, b, c))), settings)
    with pytest.raises(ExplorerError, match="two languages"):
        train(Corpus("", data=DataSet((a,))), settings)


@pytest.mark.parametrize("longest", [2, 3, 6])
def test_the_length_limit_is_tokenizers_own_less_one(longest):
    text = samples.corpus("multilingual").text[::3]
    result = train(Corpus("", (text,)), Settings(500, max_token_length=longest)).tokenizer()
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE())
    theirs.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=500,
        min_frequency=2,
        max_token_length=longest + 1,
        initial_alphabet=tokenizers.pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    theirs.train_from_iterator([text], trainer)
    assert result.model.ids == theirs.get_vocab()


@pytest.mark.parametrize("model", ["byte-bpe", "char-bpe", "sp-bpe", "unigram", "word"])
def test_no_trainer_passes_the_length_limit(model):
    corpus = Corpus("dna", ("acgt" * 300, "acgta acgt") * 3)
    result = train(corpus, Settings(400, model, max_token_length=4)).tokenizer()
    assert max(len(token) for token in result.model.ids if not token.startswith("<")) == 4


def test_bos_eos_and_padding():
    settings = Settings(270, special=("</s>",), bos="<s>", eos="</s>", pad="</s>")
    result = train(Corpus("", ("a",)), settings).tokenizer()
    assert result.role_ids == {"bos": 1, "eos": 0, "pad": 0}
    theirs = tokenizers.Tokenizer.from_str(tokenizer_json(result))
    assert theirs.encode("a").tokens == ["<s>", "a"]
