"""cases/chat.jsonl holds what apply_chat_template of transformers 5.27.1 gives with SmolLM2."""

import json
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import explorer
from explorer.analysis.chat import process
from explorer.analysis.chat.conversation import prompt, template_for
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.chat.request import as_json, read_conversation
from explorer.cli.main import main
from explorer.engine.tokenizer import ChatFormat
from explorer.errors import ExplorerError
from explorer.progress import Cancelled, watching

MODEL = "SmolLM2-135M-Instruct"
LINES = (Path(__file__).parents[1] / "cases/chat.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
FOREVER = "{% for a in range(99999) %}{% for b in range(99999) %}BODY{% endfor %}{% endfor %}"


@pytest.fixture(scope="module")
def smol(real):
    return explorer.load(real(MODEL))


def said(*contents):
    return {"messages": [{"role": "user", "content": each} for each in contents]}


def from_messages(chat):
    ids = chat.document.encoding.id_array[~chat.from_template]
    return chat.document.tokenizer.decode(ids)


@pytest.mark.parametrize("case", CASES)
def test_prompts_are_those_of_transformers(smol, case):
    conversation = {key: case[key] for key in ("messages", "tools") if key in case}
    template = case.get("template") or template_for(smol, conversation)
    chat = render_chat(smol, template, conversation, case.get("generation_prompt", True))
    assert chat.document.data.decode() == case["text"]
    assert chat.document.encoding.ids == case["ids"]


def test_the_command(real, capsys, tmp_path):
    command = ["encode", "--chat", "--format", "ids", "--vocab", str(real(MODEL))]
    (tmp_path / "chat.json").write_text(json.dumps(CASES[1]["messages"]), encoding="utf-16")
    assert main([*command, str(tmp_path / "chat.json")]) == 0
    text = json.dumps(CASES[2]["messages"])
    assert main([*command, "--text", text, "--no-generation-prompt"]) == 0
    printed = [list(map(int, line.split())) for line in capsys.readouterr().out.splitlines()]
    assert printed == [CASES[1]["ids"], CASES[2]["ids"]]
    assert main(["encode", "--chat", "--text", text]) == 1
    assert "no chat template" in capsys.readouterr().err


def test_a_message_that_repeats_the_templates_words_is_told_apart(smol):
    chat = render_chat(smol, template_for(smol, {}), said("user", "<|im_end|>"))
    assert chat.traced and from_messages(chat) == "user<|im_end|>"
    own = chat.document.encoding.starts[~chat.from_template][0]
    assert chat.document.data[:own].endswith(b"<|im_start|>user\n")


@pytest.mark.parametrize(
    ("expression", "content", "own", "traced"),
    [
        ("m.content | trim", "  a b\n", "a b", True),
        ("m.content.split('</think>')[-1]", "<think>hm</think>yes", "yes", True),
        ("m.content | upper", "quiet", "QUIET", True),
        ("m.content[0].text", [{"type": "text", "text": "part"}], "part", True),
        ("m.content ~ ' ' ~ m.content | length", "four", "four", True),
        ("m.content ~ ' ' ~ m.content | length", "four ", "four", False),
    ],
)
def test_origins_where_the_template_changes_the_text(smol, expression, content, own, traced):
    template = "{% for m in messages %}<|im_start|>{{ " + expression + " }}<|im_end|>{% endfor %}"
    chat = render_chat(smol, template, said(content))
    assert (from_messages(chat), chat.traced) == (own, traced)


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ raise_exception('Roles must alternate') }}", "refuses.*Roles must alternate"),
        ("\n{% if %}", "line 2"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ messages.append(1) }}", "unsafe"),
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "recursion"),
        ("{{ 'x' * 10**10 }}", "500 MB"),
        (FOREVER.replace("BODY", "0123456789" * 9), "wrote over 2 MB"),
    ],
)
def test_a_bad_template_is_stopped_and_the_next_one_runs(smol, template, message):
    with pytest.raises(ExplorerError, match=message):
        prompt(smol, template, said("a"))
    assert prompt(smol, "{{ messages[0].content }}", said("a")) == "a"


@pytest.mark.parametrize("template", [FOREVER.replace("BODY", ""), "{{ 9 ** (9 ** 9) }}"])
def test_a_slow_template_is_stopped_with_its_process(monkeypatch, template):
    pid = process.render("", {}) or process._child._pid
    monkeypatch.setattr(process, "SECONDS", 0.3)
    with pytest.raises(ExplorerError, match="ran for over"):
        process.render(template, {})
    assert not psutil.pid_exists(pid)


def test_memory_is_watched_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setattr(process, "MEMORY", 100_000_000)  # below the child's own limit
    with pytest.raises(ExplorerError, match="memory"):
        process.render(
            "{% set x = 'x' * size %}" + FOREVER.replace("BODY", ""), {"size": 15 * 10**7}
        )


def test_an_unwanted_render_is_given_up():
    process.render("", {})
    calls = []

    def observer(_):
        calls.append(None)
        if len(calls) > 1:
            raise Cancelled

    with pytest.raises(Cancelled), watching(observer):
        process.render(FOREVER.replace("BODY", ""), {})
    assert process.render("{{ 1 + 1 }}", {}) == "2"


def test_the_choice_among_templates(smol):
    both = replace(smol, chat=ChatFormat({"default": "plain", "tool_use": "tools"}))
    assert [template_for(both, each) for each in ({}, {"tools": []})] == ["plain", "tools"]
    with pytest.raises(ExplorerError, match="only these: rag"):
        template_for(replace(smol, chat=ChatFormat({"rag": "x"})), {})


def test_messages_as_people_paste_them():
    for written in (
        '\ufeff[{"role": "user", "content": "a\nb"}]',
        " [{'role': 'user', 'content': 'a\\nb'},]",
        '{"messages": [{"role": "user", "content": "a\\nb"}]}',
    ):
        assert read_conversation(written) == said("a\nb")
    request = said("é") | {"tools": []}
    assert read_conversation(as_json(request)) == request


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('[{"role": }]', "line 1, column 11"),
        ("[]", "no messages"),
        ('["hi"]', "Message 1"),
        ("[{1, 2}]", "not valid JSON"),
        pytest.param("[" * 100_000, "too deeply", id="deep"),
    ],
)
def test_bad_messages(written, message):
    with pytest.raises(ExplorerError, match=message):
        read_conversation(written)


def test_a_start_that_was_cancelled_serves_a_render_much_later(monkeypatch):
    monkeypatch.setattr(process, "_child", None)

    def cancel_the_start(_progress):
        if process._child:
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel_the_start):
        process.render("", {})
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 3_600)
    assert process.render("{{ 1 + 1 }}", {}) == "2"
    process._child.stop()
