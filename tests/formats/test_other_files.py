"""Less common vocabulary files open with their own library's ids, or are refused by name."""

import io
import json
import random
import struct

import pytest
import sentencepiece
import tiktoken
import tokenizers

from explorer.errors import FileError
from explorer.formats.recognise import looks_like_vocabulary, read_vocabulary
from tests.references import LLAMA3_PATTERN, ranks_of
from tests.texts import seeded_texts

LINES = ["the red ferry", "the  ferry is late", "a red sea 海", "ferry <x> sea"] * 5
LETTERS = {token: n for n, token in enumerate(["<pad>", "<s>", "</s>", "<unk>", *"|ETAONIHSRD'"])}
HAN_LETTERS = LETTERS | {chr(0x4E00 + n): 20 + n for n in range(3000)}


def test_qwens_rank_file(real):
    qwen, texts = read_vocabulary(real("qwen.tiktoken")), seeded_texts(0, 100)
    theirs = tiktoken.Encoding(
        "",
        pat_str=LLAMA3_PATTERN.replace("{1,3}", ""),
        mergeable_ranks=ranks_of(real("qwen.tiktoken")),
        special_tokens={},
    )
    assert [e.ids for e in qwen.encode_batch(texts, False)] == theirs.encode_ordinary_batch(texts)
    assert qwen.encode("<|im_start|>user\nHi<|im_end|>").ids == [151644, 872, 198, 13048, 151645]
    assert (len(qwen.vocabulary), qwen.role_ids) == (151_851, {"eos": 151643})


def test_whispers_rank_file(real):
    whisper = read_vocabulary(real("multilingual.tiktoken"))
    theirs = tokenizers.Tokenizer.from_file(str(real("whisper-tiny/tokenizer.json")))
    added = "".join(token.content for token in theirs.get_added_tokens_decoder().values())
    for text in [*seeded_texts(0, 100), added.replace("<|nocaptions|>", "")]:
        assert whisper.encode(text).ids == theirs.encode(text, add_special_tokens=False).ids
    assert len(whisper.vocabulary) == 51_865 and "whisper_v3" in whisper.notes[0]
    later = read_vocabulary(real("multilingual.tiktoken"), "whisper_v3")
    assert later.encode("<|yue|><|transcribe|>").ids == [50358, 50360] and not later.notes


@pytest.mark.parametrize("kind", ["word", "char"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"byte_fallback": True},
        {"user_defined_symbols": ["<x>", "rr"], "pad_id": 3},
        {"add_dummy_prefix": False, "remove_extra_whitespaces": False},
        {"treat_whitespace_as_suffix": True},
    ],
    ids=str,
)
def test_sentencepieces_word_and_char_models(tmp_path, kind, options):
    model, rng = io.BytesIO(), random.Random(0)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(LINES),
        model_writer=model,
        model_type=kind,
        vocab_size=300,
        hard_vocab_limit=False,
        minloglevel=2,
        **options,
    )
    (tmp_path / "m.model").write_bytes(model.getvalue())
    ours = read_vocabulary(tmp_path / "m.model")
    theirs = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    parts = ["the", "red", "ferry", "<x>", "海", "☃", "zoo", "\n", *"     "]
    texts = ["".join(rng.choices(parts, k=rng.randrange(9))) for _ in range(200)]
    texts += seeded_texts(0, 50)
    for text, encoding in zip(texts, ours.encode_batch(texts, False), strict=True):
        assert encoding.ids == theirs.encode(text), ascii(text)
        assert ours.decode(encoding.ids) == theirs.decode(encoding.ids)
    roles = {role: getattr(theirs, f"{role}_id")() for role in ("bos", "eos", "unk", "pad")}
    assert ours.role_ids == {role: id_ for role, id_ in roles.items() if id_ >= 0}


@pytest.mark.parametrize(
    ("tokens", "sign"), [("C c Br ( ) = [C@H]", "##"), ("の 東京 ##京 日本 ##る A", "東京")]
)
def test_a_vocab_txt_that_is_not_berts(tmp_path, tokens, sign):
    (tmp_path / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", *tokens.split()]), "utf-8")
    splitting, casing = read_vocabulary(tmp_path / "vocab.txt").notes
    assert "BERT's word splitting is assumed" in splitting and sign in splitting
    assert "it has capitals" in casing


@pytest.mark.parametrize("name", ["bert-base-uncased", "bert-base-multilingual-cased"])
def test_berts_own_vocab_txt_is_not_doubted(real, tmp_path, name):
    (tmp_path / "vocab.txt").write_bytes(real(f"{name}/vocab.txt").read_bytes())
    (note,) = read_vocabulary(tmp_path / "vocab.txt").notes
    assert ("uncased" in note) == ("uncased" in name)


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("rwkv_vocab.txt", "".join(f"{n + 1} {chr(n)!r} 1\n" for n in range(128)), "RWKV"),
        (
            "tokenizer.bin",
            struct.pack("<I", 27) + (struct.pack("<fI", 0, 2) + b"ab") * 99,
            "llama2",
        ),
        ("basic.model", "minbpe v1\n\n0\n101 32\n105 110\n", "minbpe"),
        ("basic.vocab", "[\\u0000] 0\n[\\u0001] 1\n[\\u0002] 2\n", "minbpe"),
        ("codes.bpe", "#version: 0.2\nt h\ni n\nth e</w>\na n\n", "subword-nmt"),
        ("codes", "e </w>\r\nt h\r\ns </w>\r\n", "subword-nmt"),
        ("bpe.codes", "t h 90\ni n 80\nth e</w> 70\n", "fastBPE"),
        ("m.vocab", "<unk>\t0\n<s>\t0\n</s>\t0\n▁\t-2.5\n▁the\t-3.1\n", "SentencePiece's .vocab"),
        ("m.vocab", "<pad>\t0\n</s>\t0\n<unk>\t0\n▁t\t-0\nhe\t-1\n", "SentencePiece's .vocab"),
        ("vocab.json", json.dumps(LETTERS), "wav2vec2"),
        ("vocab.json", json.dumps(HAN_LETTERS, indent=1), "wav2vec2"),
        ("vocab.json", json.dumps({"eng": LETTERS, "fra": LETTERS}), "wav2vec2"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_format_that_we_do_not_read_is_refused_by_its_name(tmp_path, name, content, called):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert looks_like_vocabulary(path)
    with pytest.raises(FileError) as error:
        read_vocabulary(path)
    assert called in error.value.cause and error.value.remedy
    assert "missing" not in str(error.value)


@pytest.mark.parametrize("text", ["red sea\n" * 30, "ferry\t0\nsea\t-1\n" * 30, '{"a": 1, "b": 2}'])
def test_a_text_is_not_taken_for_one(tmp_path, text):
    (tmp_path / "notes.txt").write_text(text)
    assert not looks_like_vocabulary(tmp_path / "notes.txt")
