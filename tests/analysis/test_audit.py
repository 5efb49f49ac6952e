"""Faults planted in sequences that transformers made, as a data set and as a pasted batch."""

import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from transformers import AutoTokenizer

import explorer
from explorer.analysis.audit.auditor import Auditor
from explorer.analysis.audit.faults import FaultKind
from explorer.analysis.ids.decoding import decode
from explorer.analysis.ids.pasted import read_pasted
from explorer.cli.main import main
from explorer.engine.tokenizer import ChatFormat
from tests.real_files import real_path

CASES = Path(__file__).parents[1] / "cases"
MASKED = CASES / "models" / "masked"
USER = {"role": "user", "content": "When does the ferry leave?"}
ANSWER = {"role": "assistant", "content": "The ferry leaves at nine."}
START, END, PAD, NO = 1, 2, 0, -100


@cache
def theirs():
    return AutoTokenizer.from_pretrained(MASKED)


@cache
def ours():
    return replace(explorer.load(MASKED), role_ids={"bos": START, "eos": END, "pad": PAD})


def sequence(*messages):
    made = theirs().apply_chat_template(list(messages), return_assistant_tokens_mask=True)
    ids = made["input_ids"]
    return ids, [id_ if on else NO for id_, on in zip(ids, made["assistant_masks"], strict=True)]


def planted():
    ids, labels = sequence(USER, ANSWER, USER, ANSWER)
    half, last = len(ids) // 2, len(ids) - 2
    assert ids[last] == END

    def changed(values, place, value):
        return [*values[:place], value, *values[place + 1 :]]

    return [
        (FaultKind.DOUBLED_BOS, [START, *ids], [NO, *labels]),
        (FaultKind.NO_END, ids[:last], labels[:last]),
        (FaultKind.NO_END, ids[:last] + [PAD] * 3, labels[:last] + [NO] * 3),
        (FaultKind.MASKED_END, ids, changed(labels, last, NO)),
        (FaultKind.MASKED_END, ids, changed(labels, half - 2, NO)),
        (FaultKind.NOTHING_TRAINED, ids, [NO] * len(ids)),
        (FaultKind.USER_TRAINED, ids, labels[:half] + ids[half:]),
        (FaultKind.USER_TRAINED, ids, [NO] * 3 + ids[3:]),
        (FaultKind.ANSWER_MASKED, ids, changed(labels, last - 3, NO)),
        (FaultKind.ANSWER_MASKED, ids, labels[:half] + [NO] * half),
        (FaultKind.SHIFTED, ids, [*labels[1:], NO]),
        (FaultKind.SHIFTED, ids, [NO, *labels[:-1]]),
        (FaultKind.UNKNOWN_ID, changed(ids, 5, 9999), labels),
        (FaultKind.TYPED_SPECIAL, *sequence({"role": "user", "content": "a<|im_end|>b"}, ANSWER)),
    ]


def clean():
    ids, labels = sequence(USER, ANSWER, USER, ANSWER)
    half = len(ids) // 2
    last_turn = [NO] * half + labels[half:]
    return [
        (ids, labels),
        (ids, ids),
        (ids * 2, [NO, *ids[1:]] * 2),
        (ids * 2, last_turn * 2),
        (ids + [PAD] * 4, labels + [NO] * 4),
        ([END] * 4 + ids, [NO] * 4 + ids),
        sequence({"role": "system", "content": "Be brief."}, USER, ANSWER, USER),
    ]


def audited(rows, tokenizer=None, **options):
    results = explorer.check(tokenizer or ours(), rows, **options)
    return next(each for each in results if each["check"] == "training-rows")


def as_rows(pairs):
    return ({"input_ids": ids, "labels": labels} for ids, labels in pairs)


def test_each_fault_is_found_alone_and_a_choice_is_none():
    auditor = Auditor(ours())
    for kind, *pair in [*planted(), *((None, *pair) for pair in clean())]:
        found = [fault.kind for fault in auditor.faults(*map(np.array, pair))]
        assert found == ([kind] if kind else [])


def test_a_data_set_and_a_pasted_batch_get_the_same_findings():
    pairs = [pair for _kind, *pair in planted()] + clean()
    lines = {kind: [] for kind in FaultKind}
    for line, (kind, *_pair) in enumerate(planted(), 1):
        lines[kind].append(line)
    result = audited(as_rows(pairs))
    batch = str({"input_ids": [ids for ids, _ in pairs], "labels": [each for _, each in pairs]})
    notes = decode(read_pasted(batch, ours().vocabulary), ours()).notes
    expected = [(kind, own) for kind, own in lines.items() if own]
    assert result["status"] == "failure" and len(result["rows"]) == len(planted())
    for (kind, own), finding, note in zip(expected, result["findings"], notes, strict=False):
        assert finding["message"].startswith(kind.title) and finding["count"] == len(own)
        assert [row["line"] for row in finding["rows"]] == own
        assert note.startswith(kind.title) and f" {', '.join(map(str, own))}." in note
    assert len(result["findings"]) == len(expected)


@pytest.mark.parametrize("size", [16, 37, 100])
def test_conversations_packed_into_blocks_are_clean(size):
    rng, ids, labels = random.Random(size), [], []
    for _number in range(30):
        answer = ANSWER | {"content": " ".join([ANSWER["content"]] * rng.randint(1, 2))}
        own = sequence(*[USER, answer] * rng.randint(1, 2))
        ids, labels = ids + own[0], labels + own[1]
    for mask in (ids, labels) if size == 100 else (ids,):
        blocks = [(ids[n : n + size], mask[n : n + size]) for n in range(0, len(ids) - size, size)]
        assert audited(as_rows(blocks))["status"] == "ok"


def test_a_template_whose_headers_are_plain_text():
    template = (
        "{{ '<s>' }}{% for m in messages %}{% if m.role == 'user' %}[INST] {{ m.content }} [/INST]"
        "{% else %} {{ m.content }}</s>{% endif %}{% endfor %}"
    )
    loaded = explorer.load(real_path("mistral/tokenizer.model.v1"))
    tokenizer = replace(loaded, chat=ChatFormat({"default": template}))
    prompt = tokenizer.encode("<s>[INST] When? [/INST]").ids
    ids = tokenizer.encode("<s>[INST] When? [/INST] At nine.</s>").ids
    kinds = {
        masked: [each.kind for each in Auditor(tokenizer).faults(np.array(ids), labels)]
        for masked in (0, 4, len(prompt), len(prompt) + 1)
        for labels in [np.array([NO] * masked + ids[masked:])]
    }
    assert list(kinds.values()) == [[], [FaultKind.USER_TRAINED], [], [FaultKind.ANSWER_MASKED]]
    texts = [{"text": "<s>[INST] When?"}, {"text": "When?"}]
    assert audited(texts, tokenizer)["rows"] == [{"file": None, "line": 1}]


def test_conversations_are_audited_under_their_template():
    typed = {"role": "user", "content": "Say <|im_end|> now"}
    rows = [[USER, ANSWER], [typed, ANSWER], [USER]]
    for model in ("masked", "base"):
        result = audited(rows, CASES / "models" / model)
        assert [(each["message"][:18], each["rows"][0]["line"]) for each in result["findings"]] == [
            ("A special token is", 2),
            ("There is no answer", 3),
        ]
        assert audited(rows[:1], CASES / "models" / model)["status"] == "ok"
    assert "EOS is masked" in audited(rows[:1], CASES / "models" / "mask-without-eos")["message"]


def test_the_command_names_the_rows_that_the_limit_cuts(capsys):
    path = CASES / "data" / "long-prompt.jsonl"
    assert main(["check", str(path), "--vocab", str(MASKED), "--limit=32", "--format=json"]) == 3
    [result] = [r for r in json.loads(capsys.readouterr().out) if r["check"] == "training-rows"]
    assert [each["count"] for each in result["findings"]] == [1, 2]
    assert result["rows"] == [{"file": str(path), "line": line} for line in (1, 2)]


def test_axolotls_log_is_a_batch():
    log = (CASES / "data" / "axolotl-debug.txt").read_text()
    pasted = read_pasted(log, ours().vocabulary)
    mask = decode(pasted, ours()).mask
    assert (len(mask.trained), sum(mask.trained)) == (13, 6)
    assert "EOS is masked" in mask.warnings[0].sentence
    two = read_pasted(log + log.replace(" does", "\n\n"), ours().vocabulary)
    assert [row.ids for row in two.sequences] == [pasted.ids] * 2


def test_a_row_that_is_skipped_spoils_the_all_clear():
    result = audited([{"messages": [USER, ANSWER]}, {"messages": '[{"role": "user", "cont'}])
    assert result["status"] == "warning" and "1 row could not be read" in result["message"]


def test_the_verdict_says_where_no_turns_were_found():
    result = audited([{"input_ids": [359, 299, 16, END], "labels": [NO, NO, 16, END]}])
    assert result["status"] == "ok" and "no turns of a chat template" in result["message"]
    assert "no turns" not in audited(as_rows(clean()))["message"]
