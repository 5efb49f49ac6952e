"""Each position against a reference library that was given only the first merges."""

import json
import random

import pytest
import sentencepiece
import tiktoken
import tokenizers
from sentencepiece import sentencepiece_model_pb2

from explorer.analysis.history.merge_history import MergeHistory
from explorer.formats.recognise import read_vocabulary
from tests.real_files import real_path
from tests.references import openai_settings, ours

SHORT = "The unhappiness  of 你好 🚀 नमस्ते مرحبا aaaaa 1234\n"
TEXTS = [SHORT, SHORT + " ".join(f"word{n}ing{'é' * (n % 3)}" for n in range(90))]  # both encoders


@pytest.mark.parametrize("ignore_merges", [False, True])
def test_a_list_of_merges(tmp_path, ignore_merges):
    file = json.loads(real_path("gpt2/tokenizer.json").read_bytes())
    file["added_tokens"], model = [], file["model"]
    merges, vocab = model["merges"][:6000], model["vocab"]

    def first(count):
        kept = {token: id for token, id in vocab.items() if id < 256 + count}
        model.update(vocab=kept, merges=merges[:count], ignore_merges=ignore_merges)
        return json.dumps(file)

    (tmp_path / "tokenizer.json").write_text(first(6000))
    history = MergeHistory.of(read_vocabulary(tmp_path / "tokenizer.json"))
    assert history.length == 6000
    for count in (0, 1, 7, 208, 209, 3000, 5999, 6000):
        reference = tokenizers.Tokenizer.from_str(first(count))
        for text in TEXTS:
            assert history.at(count).encode(text).ids == reference.encode(text).ids, count


def test_a_rank_file():
    name = "cl100k_base.tiktoken"
    settings, history = openai_settings("cl100k_base", real_path(name)), MergeHistory.of(ours(name))
    ranks = settings["mergeable_ranks"]
    assert history.length == len(ranks) - 256
    for count in (0, 1, 24, 536, 9000):
        kept = {token: rank for token, rank in ranks.items() if rank < 256 + count}
        reference = tiktoken.Encoding(**settings | {"mergeable_ranks": kept})
        for text in TEXTS:
            assert history.at(count).encode(text).ids == reference.encode(text), count


def test_a_sentencepiece_model():
    name = "mistral/tokenizer.model.v1"
    history = MergeHistory.of(ours(name))
    whole = sentencepiece_model_pb2.ModelProto.FromString(real_path(name).read_bytes())
    merged = [p for p in whole.pieces if p.type == p.NORMAL and len(p.piece) > 1]
    scores = sorted({piece.score for piece in merged}, reverse=True)
    for count in (history.length - 1, 5000, 40, 1, 0):
        for number, piece in enumerate(merged):
            if piece.score <= scores[count]:
                piece.piece = f"\ue000{number}"  # out of reach, and the ids stay
        reference = sentencepiece.SentencePieceProcessor(model_proto=whole.SerializeToString())
        for text in TEXTS:
            assert history.at(count).encode(text).ids == reference.encode(text), count


@pytest.mark.parametrize(
    "name", ["gpt2/tokenizer.json", "cl100k_base.tiktoken", "mistral/tokenizer.model.v1"]
)
def test_the_tokens_change_at_the_listed_positions_and_nowhere_between(name):
    history, text = MergeHistory.of(ours(name)), "".join(random.Random(3).sample(SHORT, 6))
    text += " unhappiness 你好"
    before = history.at(0).encode(text).ids
    for change in history.changes(text):
        assert history.at(change.position - 1).encode(text).ids == before
        after = history.at(change.position).encode(text).ids
        assert len(after) < len(before)
        before = after
    assert before == ours(name).encode(text).ids


def test_other_models_have_no_history():
    assert MergeHistory.of(ours("bert-base-uncased/vocab.txt")) is None
