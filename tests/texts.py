"""Text for property tests, rich in what tokenizers get wrong. The fragments are model-written."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import strategies as st

DATA = Path(__file__).parents[2] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")

FRAGMENTS = [
    *" \n\t\r\x00\x07\x0b\x1f\x85\xa0\xad\u2003\u200b\u200c\u200d\u2028\u3000\ufeff\ufffd",
    *("  ", "    ", "\r\n", "\n\n", " the", " The", "hello", "unhappiness", "HTMLNode", "a", "I"),
    *(
        "'s",
        "'LL",
        "'ſ",
        "n't",
        "1",
        "2024",
        "0000",
        "½",
        "²",
        "٣",
        ".",
        "...",
        "----",
        "/",
        "#",
        "##",
    ),
    *(
        "é",
        "e\u0301",
        "e\u0323\u0302",
        "\u0301",
        "ª",
        "İ",
        "ß",
        "ΟΣ",
        "ﬁ",
        "ｶﾞ",
        "㍿",
        "\u32ff",
        "™",
    ),
    *(
        "你好",
        "語",
        "の",
        "한국",
        "\u1107\u1161",
        "नमस्ते",
        "क़",
        "မြန်",
        "น้ำ",
        "مرحبا",
        "\u0600",
        "שלום",
    ),
    *(
        "🚀",
        "👩🏽‍🚀",
        "🇯🇵",
        "\U0001fae9",
        "\U000323b0",
        "\u088f",
        "ʕ",
        "\u2e43",
        "\u1acf",
        "▁",
        "Ġ",
    ),
    *(
        "<s>",
        "</s>",
        "<unk>",
        "<mask>",
        "[SEP]",
        "<|endoftext|>",
        "<|im_start|>",
        "<|en|>",
        "<0x41>",
    ),
    *("<think>", "[REFERENCE_DOC_2]", "[INST]", "<extra_id_1>", "<", "|>", "$", "_", ","),
]

tricky_text = st.lists(
    st.sampled_from(FRAGMENTS) | st.text(st.characters(codec="utf-8"), max_size=3), max_size=25
).map("".join)


def seeded_texts(seed, count, longest=30, fragments=FRAGMENTS):
    rng = random.Random(seed)
    return ["".join(rng.choices(fragments, k=rng.randrange(longest))) for _ in range(count)]


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def case_text(case):
    text = case["text"]
    return text if isinstance(text, str) else text["repeat"] * text["times"]
