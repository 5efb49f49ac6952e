"""Model folders, held against transformers' AutoTokenizer."""

import gzip
import json
import os
import random
import re
import shutil

import pytest
import sentencepiece
import tiktoken
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers
from transformers import AutoTokenizer
from transformers.models.auto import tokenization_auto

from explorer.engine.bytemap import BYTE_CHARS
from explorer.errors import FileError
from explorer.formats.folder import hub_vocabulary_files, vocabulary_files
from explorer.formats.recognise import read_vocabulary
from explorer.formats.transformers.choice import ALIASES, CLASS_OF_TYPE, OTHER
from explorer.formats.transformers.classes import CLASSES
from tests.formats.test_files import small_ranks
from tests.real_files import MODEL_FOLDERS, real_path
from tests.references import LLAMA3_PATTERN, openai_settings, ranks_of
from tests.texts import seeded_texts

ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))
# These are slow, or much like another. They are left to a longer search.
LONGER = (
    "xlm-roberta-base",
    "bert-base-multilingual-cased",
    "roberta-base",
    "whisper-tiny",
    "gpt2",
)
TEXTS = [
    "Hello, the Ferry's 12345 bees!\n\n2. Café  नमस्ते 你好 ",
    " a red ferry\tleft at 9",
    "<s>Bees <mask> fly</s> [MASK] <extra_id_1> x<|endoftext|>y <think> Hi<tool>z <image>",
]
NOTE = re.compile(r'transformers 5 gives other ids: (".*") is (\[.*?\]) there and (\[.*?\]) here')


def write(folder, **files):
    """Each keyword is a JSON file's name, without its ending."""
    for name, value in files.items():
        (folder / f"{name}.json").write_text(json.dumps(value))
    return folder


def about_transformers(tokenizer):
    return [note for note in tokenizer.notes if "transformers" in note]


def held_against_transformers(folder, texts=TEXTS):
    """Each note is true, and where there is none the ids are equal."""
    ours, theirs = read_vocabulary(folder), AutoTokenizer.from_pretrained(folder)
    differing = set()
    for note in about_transformers(ours):
        match = NOTE.search(note)
        assert match, note
        text, their_ids, our_ids = map(json.loads, match.groups())
        special = note.startswith("With special tokens")
        assert theirs.encode(text, add_special_tokens=special) == their_ids != our_ids, note
        assert ours.encode(text, add_special=special).ids == our_ids
        differing |= {special, True}
    for special in {False, True} - differing:
        for text in texts:
            expected = theirs.encode(text, add_special_tokens=special)
            assert ours.encode(text, add_special=special).ids == expected, text
    return ours, theirs


@pytest.mark.parametrize("model", [m for m in MODEL_FOLDERS if ROUNDS > 1 or m not in LONGER])
def test_published_folders(model):
    ours, theirs = held_against_transformers(real_path(model))
    assert bool(about_transformers(ours)) == (model in ("SmolLM2-135M-Instruct", "flan-t5-small"))
    for role in ("bos", "eos", "unk", "sep", "pad", "cls", "mask"):
        if (id_ := getattr(theirs, f"{role}_token_id")) is not None:
            assert ours.role_ids[role] == id_
    config = json.loads((real_path(model) / "config.json").read_text())
    assert ours.model_vocab_size == config["vocab_size"]


def trained(model, rng):
    """A small tokenizer.json for that model, with one of the pipelines that it is met with."""
    specials = ["<pad>", "</s>", "<unk>", "<s>", "<mask>", "<|endoftext|>", "<|startoftext|>"]
    specials += ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"]
    options = {"vocab_size": 400, "special_tokens": specials, "show_progress": False}
    if model == "WordPiece":
        tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=rng.random() < 0.5)
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(**options)
    else:
        tokenizer = Tokenizer(models.BPE())
        tokenizer.normalizer = rng.choice([None, normalizers.NFC()])
        first = rng.choice([[], [], [pre_tokenizers.Digits(True)]])
        last = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([*first, last])
        trainer = trainers.BpeTrainer(initial_alphabet=list(BYTE_CHARS), **options)
    tokenizer.train_from_iterator(TEXTS[:2] * 3, trainer)
    return tokenizer


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize(
    "name", ["GPT2", "CodeGen", "Roberta", "Bart", "Qwen2", "Qwen3_5", "GPTNeoX", "Cohere", "Bert",
             "DistilBert", "Electra", "MPNet", "PreTrained", "Llama"]
)  # fmt: skip
def test_generated_folders(tmp_path, name, seed):
    rng = random.Random(f"{name}{seed}")
    kind = CLASSES.get(ALIASES.get(name, name))
    tokenizer = trained(kind.model.name if kind else "BPE", rng)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    size = tokenizer.get_vocab_size()
    config = {"tokenizer_class": f"{name}TokenizerFast"}
    choices = {
        "add_prefix_space": True,
        "do_lower_case": False,
        "add_bos_token": True,
        "additional_special_tokens": ["<tool>"],
        "image_token": "<image>",
        "pad_token": None,
        "split_special_tokens": True,
    }
    config |= {key: value for key, value in choices.items() if rng.random() < 0.3}
    if name == "MPNet":
        config["pad_token"] = "<pad>"
    if rng.random() < 0.5:
        listed = {id_: t.__getstate__() for id_, t in tokenizer.get_added_tokens_decoder().items()}
        flags = {flag: rng.random() < 0.5 for flag in ("lstrip", "rstrip", "special", "normalized")}
        listed[size + rng.choice([0, 0, 5])] = {"content": "<think>", **flags}
        config["added_tokens_decoder"] = listed
    else:
        write(tmp_path, added_tokens={"<think>": size})
    if rng.random() < 0.3:
        write(tmp_path, config={"model_type": rng.choice(["gpt2", "phi3", "granite", "llama"])})
    ours, _ = held_against_transformers(write(tmp_path, tokenizer_config=config))
    assert len(ours.encode("<think>").ids) == 1


def copied(folder, model, *names):
    for name in names:
        shutil.copy(real_path(model) / name, folder)
    return folder


@pytest.mark.parametrize(
    ("model", "setting", "cause"),
    [
        ("roberta-base", {"add_prefix_space": True}, "RobertaTokenizer"),
        ("bert-base-cased", {"do_lower_case": True}, "lowercase"),
    ],
)
def test_a_setting_that_contradicts_the_file_is_named(tmp_path, model, setting, cause):
    write(copied(tmp_path, model, "tokenizer.json", "config.json"), tokenizer_config=setting)
    (note,) = held_against_transformers(tmp_path)[0].notes
    assert '"Hello"' in note and cause in note


@pytest.mark.parametrize(("model_type", "legacy"), [("llama", False), ("mistral", True)])
def test_sentencepiece_with_added_tokens(tmp_path, model_type, legacy):
    path = shutil.copy(real_path("mistral/tokenizer.model.v1"), tmp_path / "tokenizer.model")
    config = {"tokenizer_class": "LlamaTokenizer", "legacy": legacy, "add_bos_token": True}
    added = {"<|im_end|>": 32000, "<|im_start|>": 32001}
    write(tmp_path, tokenizer_config=config, added_tokens=added, config={"model_type": model_type})
    text = "<|im_start|>user\nHi<|im_end|>"
    ours, theirs = held_against_transformers(tmp_path, [text, "Hello there"])
    assert ours.encode(text, add_special=True).ids == theirs.encode(text)
    assert legacy or ours.decode(theirs.encode(text)) == f"<s>{text}"
    single = read_vocabulary(path)
    assert single.encode(text).ids == sentencepiece.SentencePieceProcessor(str(path)).encode(text)
    assert "add 2 tokens, such as <|im_end|>" in single.notes[0]


@pytest.mark.parametrize("name", ["Llama", "CodeLlama", "Gemma"])
def test_llama_2s_layout(tmp_path, name):
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", fuse_unk=True, byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
    )
    specials = ["<unk>", "<s>", "</s>"]
    tokenizer.train_from_iterator(TEXTS[:2], trainers.BpeTrainer(special_tokens=specials))
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    write(tmp_path, tokenizer_config={"tokenizer_class": f"{name}Tokenizer"})
    assert held_against_transformers(tmp_path)[0].notes


@pytest.mark.parametrize(
    ("model", "names", "settings"),
    [
        ("t5-small", ["spiece.model"], {}),
        ("whisper-tiny", ["vocab.json", "merges.txt"], {"language": "Hindi", "task": "translate"}),
        ("all-mpnet-base-v2", ["vocab.txt", "special_tokens_map.json"], {}),
    ],
)
def test_folders_without_tokenizer_json(tmp_path, model, names, settings):
    config = json.loads((real_path(model) / "tokenizer_config.json").read_text()) | settings
    write(copied(tmp_path, model, "config.json", *names), tokenizer_config=config)
    assert not held_against_transformers(tmp_path)[0].notes


def test_a_rank_file_takes_its_special_tokens_from_the_config(tmp_path):
    (path := tmp_path / "tiktoken.model").write_bytes(small_ranks())
    specials = {"[BOS]": 1000, "<|im_end|>": 1002}
    listed = {id_: {"content": text, "special": True} for text, id_ in specials.items()}
    write(tmp_path, tokenizer_config={"added_tokens_decoder": listed, "bos_token": "[BOS]"})
    theirs = tiktoken.Encoding(
        "", pat_str=LLAMA3_PATTERN, mergeable_ranks=ranks_of(path), special_tokens=specials
    )
    ours, text = read_vocabulary(tmp_path, "llama3"), "[BOS]the bees<|im_end|>"
    assert ours.encode(text).ids == theirs.encode(text, allowed_special="all")
    assert ours.decode(ours.encode(text).ids) == text and ours.role_ids == {"bos": 1000}
    assert not any("no special tokens" in note for note in ours.notes)


def test_kimis_folder_needs_no_pattern(tmp_path):
    lines = real_path("o200k_base.tiktoken").read_bytes().splitlines(keepends=True)
    (path := tmp_path / "tiktoken.model").write_bytes(b"".join(lines[:20_000]))
    config = {
        "auto_map": {"AutoTokenizer": ["tokenization_kimi.TikTokenTokenizer", None]},
        "added_tokens_decoder": {20_002: {"content": "<|im_end|>", "special": True}},
    }
    pattern = openai_settings("o200k_base", path)["pat_str"].replace(r"[\r\n/]", r"[\r\n]")
    pattern = r"\p{Han}+|" + pattern.replace(r"\p{M}]", r"\p{M}&&[^\p{Han}]]")
    theirs = tiktoken.Encoding(
        "", pat_str=pattern, mergeable_ranks=ranks_of(path), special_tokens={"<|im_end|>": 20_002}
    )
    ours = read_vocabulary(write(tmp_path, tokenizer_config=config))
    texts = ["a 的API的 。中国<|im_end|>", *seeded_texts(0, 50)]
    assert [e.ids for e in ours.encode_batch(texts)] == theirs.encode_batch(
        texts, allowed_special="all"
    )


@pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")
@pytest.mark.parametrize("name", ["Marian", "M2M100"])
def test_pieces_take_their_ids_from_vocab_json(tmp_path, name):
    files = ["source.spm", "target.spm"] if name == "Marian" else ["sentencepiece.bpe.model"]
    with (tmp_path / files[0]).open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(TEXTS[:2] * 5),
            model_writer=file,
            vocab_size=70,
            hard_vocab_limit=False,
            model_type="unigram" if name == "Marian" else "bpe",
            minloglevel=2,
        )
    for other in files[1:]:
        shutil.copy(tmp_path / files[0], tmp_path / other)
    processor = sentencepiece.SentencePieceProcessor(str(tmp_path / files[0]))
    pieces = [processor.id_to_piece(id_) for id_ in range(3, len(processor))]
    tokens = [
        "</s>",
        "<unk>",
        "<s>",
        *(p for p in reversed(pieces) if p != "9"),
        "ж",
        ">>fr<<",
        "<pad>",
    ]
    tokens += [f"▁target{n}" for n in range(100)]
    vocab = {token: id_ for id_, token in enumerate(tokens)}
    write(tmp_path, vocab=vocab, tokenizer_config={"tokenizer_class": f"{name}Tokenizer"})
    texts = [*TEXTS[:2], "a ж ю", *([">>fr<< the bees"] if name == "Marian" else [])]
    ours, _ = held_against_transformers(tmp_path, texts)
    assert not ours.notes and ours.decode(ours.encode("Hello").ids) == "Hello"
    assert "open its folder" in read_vocabulary(tmp_path / files[0]).notes[0]
    with pytest.raises(FileError, match="Open its folder"):
        read_vocabulary(tmp_path / "vocab.json")
    assert hub_vocabulary_files([*files, "vocab.json"]) == [files[0], "vocab.json"]


def test_clip(tmp_path):
    merges = gzip.decompress(real_path("clip/merges.txt.gz").read_bytes()).decode()
    merges = merges.split("\n")[1:48_895]
    symbols = sorted(BYTE_CHARS)
    tokens = [*symbols, *(f"{s}</w>" for s in symbols), *(m.replace(" ", "") for m in merges)]
    tokens += ["<|startoftext|>", "<|endoftext|>"]
    (folder := tmp_path / "tokenizer").mkdir()
    (folder / "merges.txt").write_text("\n".join(["#version: 0.2", *merges, ""]), "utf-8")
    write(folder, vocab={token: id_ for id_, token in enumerate(tokens)})
    bare, ids = read_vocabulary(tmp_path), [49406, 320, 736, 10278, 49407]
    assert bare.encode("a red ferry", add_special=True).ids == ids
    assert bare.decode(ids[1:-1]) == "a red ferry"
    write(folder, tokenizer_config={"tokenizer_class": "CLIPTokenizer", "pad_token": "!"})
    assert not held_against_transformers(folder)[0].notes


def test_byt5(tmp_path):
    write(tmp_path, tokenizer_config={"tokenizer_class": "ByT5Tokenizer"})
    ours, theirs = held_against_transformers(tmp_path)
    assert not ours.notes and len(ours.vocabulary) == len(theirs)
    assert ours.decode(theirs.encode(TEXTS[0])) == f"{TEXTS[0]}</s>"


def test_named_tokens_are_chat_variables(tmp_path):
    trained("BPE", random.Random(0)).save(str(tmp_path / "tokenizer.json"))
    config = {"extra_special_tokens": {"image_token": "<image>"}, "audio_token": "<audio>"}
    ours = read_vocabulary(write(tmp_path, tokenizer_config=config))
    assert ours.chat.variables == {"image_token": "<image>", "audio_token": "<audio>"}
    assert len(ours.encode("<image><audio>").ids) == 2


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"tokenizer_class": "HerbertTokenizer"}, "(Herbert), which we cannot check"),
        ({"auto_map": {"AutoTokenizer": ["mine.Mine", None]}}, "its own tokenizer code"),
        ({"added_tokens_decoder": {"x": {}}}, "could not be read"),
    ],
)
def test_what_cannot_be_checked_is_said(tmp_path, config, words):
    trained("BPE", random.Random(0)).save(str(tmp_path / "tokenizer.json"))
    (note,) = read_vocabulary(write(tmp_path, tokenizer_config=config)).notes
    assert words in note


def test_the_class_of_each_model_type_is_that_of_transformers():
    for kind, name in tokenization_auto.TOKENIZER_MAPPING_NAMES.items():
        if name and CLASS_OF_TYPE[kind] != OTHER:
            name = name.removesuffix("Fast").removesuffix("Tokenizer")
            assert CLASS_OF_TYPE[kind] == ALIASES.get(name, name)


def test_a_cache_folder_follows_main_and_passes_over_mmproj(tmp_path):
    for name in ("aaa/tokenizer.json", "bbb/mmproj-F16.gguf", "bbb/qwen.gguf"):
        (path := tmp_path / "snapshots" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    (tmp_path / "refs").mkdir()
    (tmp_path / "refs/main").write_text("bbb\n")
    assert vocabulary_files(tmp_path) == [path]
