import json

import pytest
import tokenizers

from explorer.errors import UnsupportedError
from explorer.formats.export import rank_file, tokenizer_json, vocab_and_merges
from tests.references import of_tokenizers, ours, reference
from tests.texts import seeded_texts


@pytest.mark.parametrize("name", ["cl100k_base.tiktoken", "llama3/tokenizer.model"])
def test_a_rank_file_as_tokenizer_json_keeps_its_ids(name):
    written = of_tokenizers(tokenizers.Tokenizer.from_str(tokenizer_json(ours(name))))
    for text in [*seeded_texts(6, 300), "rất nhiều việc"]:
        assert written.encode(text) == reference(name).encode(text)


def test_gpt2_is_written_as_openai_wrote_it(real):
    assert rank_file(ours("gpt2/tokenizer.json")) == real("r50k_base.tiktoken").read_text()
    vocab, merges = vocab_and_merges(ours("r50k_base.tiktoken"))
    assert json.loads(vocab) == json.loads(real("gpt2/vocab.json").read_bytes())
    assert merges == real("gpt2/merges.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("write", "name", "reason"),
    [
        (vocab_and_merges, "cl100k_base.tiktoken", "split pattern"),
        (rank_file, "bert-base-uncased/tokenizer.json", "byte-level"),
        (rank_file, "SmolLM2-135M-Instruct/tokenizer.json", "each byte"),
        (tokenizer_json, "mistral/tokenizer.model.v1", "SentencePiece"),
    ],
)
def test_a_format_that_would_change_the_ids_is_refused(write, name, reason):
    with pytest.raises(UnsupportedError, match=reason):
        write(ours(name))
