"""Saved folders, .model files and library copies, held against the libraries that load them."""

import json
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest
import tokenizers
from sentencepiece import SentencePieceProcessor

from explorer.corpus.corpus import Corpus
from explorer.engine.tokenizer import ChatFormat
from explorer.errors import FileError, UnsupportedError
from explorer.formats import folder_saving, saving
from explorer.formats.folder_saving import check_folder, save_folder
from explorer.formats.recognise import read_vocabulary
from explorer.formats.saving import agreeing, save_as, saving_notes
from explorer.training.settings import Settings
from explorer.training.trainer import train
from explorer.vocabularies import library
from tests.extending import extend
from tests.links import symlink
from tests.real_files import real_path
from tests.references import ours
from tests.texts import seeded_texts

HINDI = "सभी लोग किताबें पढ़ते हैं और बच्चे बाहर खेलते हैं। "
CORPUS = (Path(saving.__file__).read_text("utf-8"), HINDI * 3, "1000 20000 ... ....\n\n\nend" * 3)
TEXTS = [*seeded_texts(3, 60), *CORPUS, *CORPUS[0].splitlines(), " a", "a" + " " * 37 + "b"]


def auto(folder):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder)


@cache
def trained(model, split=None):
    return train(Corpus("mixed", CORPUS), Settings(700, model, split)).tokenizer()


@pytest.fixture(scope="module")
def smol():
    base = read_vocabulary(real_path("SmolLM2-135M-Instruct/tokenizer.json").parent)
    chat = ChatFormat({**base.chat.templates, "tool_use": "tools"}, base.chat.variables)
    base = replace(base, chat=chat)
    return base, extend(base, [HINDI * 3, "𓀀𓀁𓀂𓀃 " * 3], 40, split="o200k").tokenizer()


def assert_loads_alike(tokenizer, folder):
    theirs, again = auto(folder), read_vocabulary(folder)
    assert again.notes == ()
    for special in (False, True):
        expected = theirs(TEXTS, add_special_tokens=special)["input_ids"]
        for each in (tokenizer, again):
            assert [e.ids for e in each.encode_batch(TEXTS, add_special=special)] == expected
    return theirs


def test_an_extended_model_keeps_its_templates_roles_and_settings(smol, tmp_path):
    base, tokenizer = smol
    save_folder(tokenizer, tmp_path / "new", base)
    (tmp_path / "new/config.json").write_text('{"model_type": "llama"}')
    theirs = assert_loads_alike(tokenizer, tmp_path / "new")
    old = auto(real_path("SmolLM2-135M-Instruct/tokenizer.json").parent)
    assert theirs.chat_template == {"default": old.chat_template, "tool_use": "tools"}
    assert theirs.special_tokens_map == old.special_tokens_map
    assert theirs.model_max_length == old.model_max_length
    spelled = json.loads((tmp_path / "new/new_tokens.json").read_text())
    assert list(map(int, spelled)) == list(range(len(old), len(theirs))) != []
    for new, ids in spelled.items():
        assert "".join(old.convert_ids_to_tokens(ids)) == theirs.convert_ids_to_tokens(int(new))


@pytest.mark.parametrize("config", [{}, {"tokenizer_class": "LlamaTokenizer", "legacy": False}])
def test_a_sentencepiece_model_becomes_a_folder(config, tmp_path):
    symlink(tmp_path / "tokenizer.model", real_path("mistral/tokenizer.model.v1"))
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config | {"padding_side": "left"}))
    tokenizer = read_vocabulary(tmp_path)
    assert save_folder(tokenizer, tmp_path / "new") == []
    assert assert_loads_alike(tokenizer, tmp_path / "new").padding_side == "left"


def test_a_model_type_that_overrules_the_pattern_is_named(smol, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "qwen2"}')
    (note,) = save_folder(smol[1], tmp_path, smol[0])
    assert "qwen2" in note
    expected = smol[1].encode(HINDI).ids
    assert auto(tmp_path).encode(HINDI) != expected
    from transformers import PreTrainedTokenizerFast

    assert PreTrainedTokenizerFast.from_pretrained(tmp_path).encode(HINDI) == expected


def test_files_in_the_way_are_refused_or_moved_aside(tmp_path):
    (tmp_path / "added_tokens.json").write_text('{"the": 9000}')
    (tmp_path / "model.safetensors").write_text("weights")
    for step in (check_folder, partial(save_folder, trained("byte-bpe"))):
        with pytest.raises(FileError, match=r"added_tokens\.json.*--replace"):
            step(tmp_path)
    save_folder(trained("byte-bpe"), tmp_path, replace=True)
    assert (tmp_path / "replaced-1/added_tokens.json").read_text() == '{"the": 9000}'
    assert (tmp_path / "model.safetensors").read_text() == "weights"
    assert_loads_alike(trained("byte-bpe"), tmp_path)


def test_a_failed_save_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    (tmp_path / "tokenizer.json").write_text("old")
    rename = Path.replace

    def failing(source, target):
        if target == tmp_path / "tokenizer_config.json":
            raise OSError(28, "No space left on device")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(FileError, match="No space"):
        save_folder(trained("byte-bpe"), tmp_path, replace=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"tokenizer.json": "old"}


@pytest.mark.parametrize("model", ["sp-bpe", "unigram"])
def test_a_trained_model_file_agrees_with_the_files_saved_with_it(model, tmp_path):
    paths = [tmp_path / "x.model", tmp_path / "x.json"]
    tokenizer, notes = agreeing(trained(model), paths)
    for path in paths:
        save_as(tokenizer, path)
    assert len(notes) == 1
    pieces = SentencePieceProcessor(model_file=str(paths[0]))
    file = tokenizers.Tokenizer.from_file(str(paths[1]))
    for text in (text for text in TEXTS if "<unk>" not in text):
        assert pieces.encode(text) == file.encode(text).ids
    assert pieces.encode(HINDI) == trained(model).encode(HINDI).ids


def test_a_model_file_that_differs_from_the_trained_vocabulary_says_so(tmp_path):
    (note,) = saving_notes(trained("sp-bpe"), tmp_path / "x.model")
    assert "no split pattern" in note


def test_a_gguf_vocabulary_becomes_a_model_file(tmp_path):
    tokenizer = read_vocabulary(real_path("llama.cpp/models/ggml-vocab-llama-spm.gguf"))
    save_as(tokenizer, tmp_path / "x.model")
    pieces = SentencePieceProcessor(model_file=str(tmp_path / "x.model"))
    texts = [text for text in TEXTS if "s>" not in text and "<unk>" not in text]
    assert pieces.encode(texts) == [e.ids for e in tokenizer.encode_batch(texts)]
    assert (pieces.bos_id(), pieces.eos_id()) == (1, 2)


@pytest.mark.parametrize(
    ("model", "split", "cause"),
    [("byte-bpe", None, "byte-level BPE"), ("sp-bpe", "gpt4", "no such step")],
)
def test_what_sentencepiece_cannot_hold_is_refused(model, split, cause, tmp_path):
    with pytest.raises(UnsupportedError, match=cause):
        save_as(trained(model, split), tmp_path / "x.model")


def test_a_typed_space_mark_in_the_corpus_is_noted(tmp_path):
    marked = train(Corpus("marked", ("a.▁b " * 9,)), Settings(300, "sp-bpe")).tokenizer()
    assert "▁" in saving_notes(marked, tmp_path / "x.json")[0]
    assert saving_notes(trained("unigram"), tmp_path / "x.json") == []


@pytest.mark.parametrize("name", ["byte-bpe", "unigram", "bert-base-cased/tokenizer.json"])
def test_a_library_copy_keeps_templates_and_roles_in_one_file(name):
    chat = ChatFormat({"default": "{{ bos_token }}", "rag": "é"}, {"bos_token": "x"})
    tokenizer = ours(name) if "/" in name else trained(name)
    tokenizer = replace(tokenizer, chat=chat, role_ids={"eos": 0}, config={"padding_side": "left"})
    saved = library.rename(library.save("mine", tokenizer), "renamed")
    again = read_vocabulary(saved.path)
    assert (again.chat, again.role_ids["eos"], again.config) == (chat, 0, tokenizer.config)
    theirs = tokenizers.Tokenizer.from_file(str(saved.path))
    assert theirs.encode(HINDI).ids == tokenizer.encode(HINDI, add_special=True).ids
    library.delete(saved)
    assert list(library.folder().iterdir()) == []


def test_a_template_named_as_a_device_is_refused():
    """This writes nothing: on Windows, the file would be a port."""
    tokenizer = replace(ours("gpt2/tokenizer.json"), chat=ChatFormat({"aux": "{{ 1 }}"}))
    with pytest.raises(UnsupportedError, match="“aux” cannot be a file's name"):
        folder_saving._files(tokenizer)
