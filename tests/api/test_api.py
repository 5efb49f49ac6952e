import os
import pickle
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
import tiktoken
import tokenizers

import explorer
from tests.references import openai_settings, ours

TEXT = "Hello  wörld 你好 12345 \n\n it's<|endoftext|> <new> \n "


@pytest.fixture(scope="module")
def gpt2():
    return explorer.load(ours("gpt2/tokenizer.json"))


def test_live_objects_give_their_own_ids(real):
    live = tokenizers.Tokenizer.from_file(str(real("bert-base-uncased/tokenizer.json")))
    live.add_tokens(["<new>"])
    assert explorer.load(live).encode(TEXT, add_special=True).ids == live.encode(TEXT).ids
    settings = openai_settings("r50k_base", real("r50k_base.tiktoken"))
    settings["special_tokens"]["<new>"] = 50_300
    live = tiktoken.Encoding(**settings | {"explicit_n_vocab": None})
    assert explorer.load(live).encode(TEXT).ids == live.encode(TEXT, allowed_special="all")


def test_a_component_in_python_is_refused():
    live = tokenizers.Tokenizer(tokenizers.models.BPE())
    live.normalizer = tokenizers.normalizers.Normalizer.custom(object())
    with pytest.raises(explorer.ExplorerError, match="cannot be reproduced"):
        explorer.load(live)


def test_messages_go_through_a_live_tokenizers_template(real, gpt2):
    from transformers import AutoTokenizer

    live = AutoTokenizer.from_pretrained(real("SmolLM2-135M-Instruct"))
    refusal = "{% if messages[0].content == 'no' %}{{ raise_exception('No') }}{% endif %}"
    live.chat_template = refusal + "{{ eos_token }}" + live.chat_template
    chats = [[{"role": "user", "content": text}] for text in ("Hello there", "no", "你好")]
    found = [each for each in explorer.stats(chats, [live, gpt2]) if each["group"] is None]
    total = sum(len(live.apply_chat_template(chat, return_dict=False)) for chat in chats[::2])
    own = sum(len(live.encode(chat[0]["content"])) for chat in chats[::2])
    assert (found[0]["tokens"], found[0]["template_tokens"]) == (total, total - own)
    assert [(each["skipped"], each["cheapest"]) for each in found] == [(1, True), (0, False)]
    assert [each["estimated"] for each in found] == [False, True]
    assert explorer.stats(chats[::2], [live, gpt2])[0]["cheapest"]


@pytest.mark.parametrize(
    "name", ["gpt2/tokenizer.json", "t5-small/spiece.model", "bert-base-uncased/tokenizer.json"]
)
def test_a_pickle_is_small_and_gives_the_same_ids(name):
    tokenizer = explorer.load(ours(name))
    ids, pickled = tokenizer.encode(TEXT * 30).ids, pickle.dumps(tokenizer)
    assert len(pickled) < 3_000_000
    copy = pickle.loads(pickled)
    assert copy.encode(TEXT * 30).ids == ids and copy.show("a")


def test_show_puts_hex_under_its_character_and_keeps_text_as_text(gpt2):
    html = gpt2.show("Hello 你<script>\n")._repr_html_()
    assert "<script" not in html
    assert re.search(r">Hello<.*>15496<.*>你<.*>E4 BD<.*>A0<", html)
    assert "0 tokens" in gpt2.show("")._repr_html_()


@pytest.mark.parametrize("wrong", [None, b"text", 1.5, [None], [b"text"], object()])
def test_wrong_arguments(gpt2, wrong):
    calls = [
        *(explorer.load, explorer.view, gpt2.encode, gpt2.encode_batch, gpt2.decode, gpt2.show),
        lambda value: explorer.stats(value, gpt2),
        lambda value: explorer.stats(["a"], value),
    ]
    for name in ("field", "group_by", "limit", "sample", "seed", "jobs", "executor", "rows"):
        if wrong is not None:
            calls.append(lambda value, name=name: explorer.stats(["a"], gpt2, **{name: value}))
    for call in calls:
        with pytest.raises(explorer.ExplorerError):
            call(wrong)


def test_a_script_needs_no_guard_and_gets_no_qt(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, explorer\n"
        "print('ran')\n"
        "rows, tokenizer = ['hello there ' * 100] * 2500, explorer.load('starter')\n"
        "total = explorer.stats(rows, tokenizer, jobs=2)[0]['tokens']\n"
        "assert total == 2500 * len(tokenizer.encode(rows[0]))\n"
        "tokenizer.show('a')._repr_html_()\n"
        "assert 'PySide6' not in sys.modules\n"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(explorer.__file__).parents[1])}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, "ran\n", "")


def test_the_manuals_examples(gpt2, real, monkeypatch):
    from transformers import AutoTokenizer

    from explorer.vocabularies import sources

    live, windows, popen = AutoTokenizer.from_pretrained(real("gpt2")), [], subprocess.Popen
    monkeypatch.setattr(sources, "load", lambda name, pattern: {"gpt2": gpt2}[name])
    monkeypatch.setattr(AutoTokenizer, "from_pretrained", lambda name: live)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: windows.append(popen(*a, **k)) or windows[-1]
    )
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    names = {}
    with warnings.catch_warnings(action="ignore"):  # Dask's, about ports and large arguments
        for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
            exec(example, names)
            if "explorer.view" in example:
                running = windows[-1].poll() is None
                windows[-1].kill()
                assert running
    assert names["counted"][0]["rows"] == 2
