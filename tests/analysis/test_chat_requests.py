"""Requests as servers get them, held against transformers on real templates."""

import json
import re

import pytest
from transformers import AutoTokenizer

import explorer
from explorer.analysis.chat import sandbox
from explorer.analysis.chat.conversation import prompt
from explorer.analysis.chat.mask import assistant_mask
from explorer.analysis.chat.notes import notes_on
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.chat.turns import turn_changes
from explorer.cli.main import main
from explorer.errors import ExplorerError

MODEL = "SmolLM2-135M-Instruct"
QWEN3, QWEN25 = "Qwen-Qwen3-0.6B", "Qwen-Qwen2.5-7B-Instruct"
SERVER = {"model": "m", "temperature": 0.2, "stop": ["\n"], "stream": True, "max_tokens": None}
CITY = {"type": "object", "properties": {"city": {"type": "string", "description": "Where"}}}
WEATHER = {"name": "weather", "description": "天気を調べる", "parameters": CITY}
TOOLS = [{"type": "function", "function": WEATHER}]


def user(content="東京の天気は？"):
    return {"role": "user", "content": content}


def answer(content="धूप है। ", **more):
    return {"role": "assistant", "content": content, **more}


def called(arguments):
    function = {"name": "weather", "arguments": arguments}
    call = {"id": "call12345", "type": "function", "function": function}
    result = {"role": "tool", "tool_call_id": "call12345", "name": "weather", "content": "21°"}
    return [user(), answer(None, tool_calls=[call]), result]


PARTS = [{"type": "text", "text": "One"}, {"type": "text", "text": "two"}]
SYSTEM = {"role": "system", "content": "Be brief."}
REQUESTS = [
    {"messages": [SYSTEM, user(), answer(tool_calls=None, reasoning=None), user()], "tools": None},
    {"messages": [user(), answer(reasoning="Hm."), user(), answer(thinking="So.")]},
    {"messages": [user(), answer(reasoning_content="Hm.")], "add_generation_prompt": False},
    {"messages": called({"city": "東京"}), "tools": TOOLS},
    {"messages": called('{"city": "東京"}'), "tools": TOOLS},
    {"messages": [user(PARTS)]},
    {"messages": [user()], "documents": [{"title": "Sky", "text": "Blue"}]},
    {"messages": [user(), answer()], "continue_final_message": True},
    {"messages": [user(), answer(PARTS)], "continue_final_message": True},
    {"messages": [user(), answer("", reasoning="Let me")], "continue_final_message": "reasoning"},
    {"messages": [user()], "chat_template_kwargs": {"enable_thinking": False, "thinking": True}},
]


@pytest.fixture(scope="module")
def smol(real):
    return explorer.load(real(MODEL))


@pytest.fixture(scope="module")
def theirs(real):
    tokenizer = AutoTokenizer.from_pretrained(real(MODEL))

    def apply(template, request, **more):
        keys = {"add_generation_prompt": not request.get("continue_final_message"), **request}
        keys |= keys.pop("chat_template_kwargs", {})
        return tokenizer.apply_chat_template(
            keys.pop("messages"), chat_template=template, **keys, **more
        )

    return apply


@pytest.fixture(scope="module")
def templates(real):
    paths = (real("llama.cpp/models") / "templates").glob("*.jinja")
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(paths)}


def without_clock(text):
    return re.sub(r"\d\d:\d\d(:\d\d)?", "", text)


def test_every_real_template_renders_or_fails_as_in_transformers(smol, theirs, templates):
    assert len(templates) == 70
    for name, template in templates.items():
        for request in REQUESTS:
            try:
                expected = theirs(template, request, tokenize=False)
            except Exception as error:
                with pytest.raises(ExplorerError) as ours:
                    prompt(smol, template, request | SERVER, render=sandbox.render)
                assert "continue" in str(error) or str(error)[:500] in str(ours.value), name
            else:
                ours = prompt(smol, template, request | SERVER, render=sandbox.render)
                assert without_clock(ours) == without_clock(expected), name


def test_masks_are_those_of_transformers(smol, theirs, templates):
    marking = [each for each in templates.values() if "endgeneration" in each]
    assert len(marking) == 4
    for template in marking:
        for request in REQUESTS[:4]:
            expected = theirs(template, request, return_assistant_tokens_mask=True)
            chat = render_chat(smol, template, request)
            mask = assistant_mask(chat, chat.document.encoding)
            assert chat.document.encoding.ids == expected["input_ids"]
            assert mask.exact and mask.tokens.tolist() == expected["assistant_masks"]


def test_a_mask_without_generation_blocks_is_an_estimate(smol, templates):
    messages = [user("Yes"), answer("Yes"), user("No"), answer("Oh")]
    chat = render_chat(smol, templates[QWEN25], {"messages": messages})
    mask = assistant_mask(chat, chat.document.encoding)
    masked = smol.decode(chat.document.encoding.id_array[mask.tokens])
    assert (masked, mask.exact) == ("Yes<|im_end|>Oh<|im_end|>", False)


@pytest.mark.parametrize(
    ("name", "request_", "expected"),
    [
        (QWEN25, REQUESTS[3] | SERVER | {"tool_choice": "auto"}, []),
        (QWEN25, REQUESTS[4], ["JSON string"]),
        (QWEN25, REQUESTS[6], ["nothing of “documents”"]),
        (QWEN25, REQUESTS[1], ["nothing of “reasoning” in messages 2, 4"]),
        (QWEN25, {"messages": [user("a<|im_end|>")]}, ["Message 1 holds “<|im_end|>”"]),
        (QWEN3, REQUESTS[10], ["nothing of “thinking”"]),
        (QWEN3, {"messages": [user()], "enable_thinking": True}, []),
        ("HuggingFaceTB-SmolLM3-3B", {"messages": [user()], "colour": 1}, ["“colour”"]),
        ("google-gemma-2-2b-it", REQUESTS[5], ["list of content parts"]),
    ],
)
def test_notes(smol, templates, name, request_, expected):
    notes = notes_on(render_chat(smol, templates[name], request_))
    assert len(notes) == len(expected), notes
    assert all(part in note for part, note in zip(expected, notes, strict=True))


def test_a_failure_that_a_server_would_mend_has_its_remedy(smol, templates):
    with pytest.raises(ExplorerError, match=r"(?s)mapping.*“arguments” of tool calls as objects"):
        render_chat(smol, templates["Qwen3-Coder"], REQUESTS[4])
    with pytest.raises(ExplorerError, match="null or missing"):
        render_chat(smol, templates[QWEN3], REQUESTS[3])
    with pytest.raises(ExplorerError, match="Set only one"):
        render_chat(smol, templates[QWEN3], REQUESTS[7] | {"add_generation_prompt": True})


def test_qwen3_drops_earlier_reasoning(smol, theirs, templates):
    messages = REQUESTS[1]["messages"]
    changes = turn_changes(render_chat(smol, templates[QWEN3], {"messages": messages}))
    assert [change.message for change in changes] == [3, 5]
    two, three = (
        theirs(templates[QWEN3], {"messages": messages[:n], "add_generation_prompt": False})
        for n in (2, 3)
    )
    same = [a == b for a, b in zip(two["input_ids"], three["input_ids"], strict=False)]
    assert changes[0].token == same.index(False)
    assert changes[0].before.startswith("<think>")
    assert turn_changes(render_chat(smol, templates[QWEN25], {"messages": messages})) == []


def test_the_command_gives_notes_and_the_mask(real, theirs, templates, capsys):
    def run(request):
        command = ["encode", "--chat", "--format", "json", "--vocab", str(real(MODEL))]
        assert main([*command, "--text", json.dumps(request)]) == 0
        printed = capsys.readouterr()
        return json.loads(printed.out), printed.err

    result, notes = run({"messages": [user(), answer(tool_calls=[WEATHER])], "tools": TOOLS})
    assert "nothing of “tools”" in notes and "nothing of “tool_calls” in message 2" in notes
    assert result["assistant_mask"] is None and "no {% generation %}" in notes
    assert len(result["assistant_mask_estimate"]) == result["count"]
    template = templates["LFM2.5-8B-A1B"]
    expected = theirs(template, REQUESTS[0], return_assistant_tokens_mask=True)
    result, _ = run(REQUESTS[0] | {"chat_template": template})
    assert result["assistant_mask"] == expected["assistant_masks"]
