"""Brings the settings of an older workspace format to the next one.

The tables record what those formats wrote, so they do not follow the window's labels.
"""

from typing import Any

_KEYS = {
    "window/tab": {
        "Explore": "explore",
        "Train": "train",
        "Languages": "languages",
        "Vocabulary": "vocabulary",
    },
    "explore/panel": {
        "Tokens": "tokens",
        "Explain": "explain",
        "Compare": "compare",
        "Ids": "ids",
        "Chat": "chat",
        "Warnings": "warnings",
    },
    "ids/form": {"Detect": "", "Ids": "ids", "Tokens": "tokens", "Hex": "hex"},
    "languages/view": {"Bars": "bars", "Heat map": "heat-map", "Table": "table"},
    "train/corpus": {
        "English prose": "english",
        "Eighteen languages": "multilingual",
        "Program code": "code",
        "hello, hill, world": "hello",
        "low, lower, newest": "low",
        "Typed text": "typed",
    },
    "train/model": {
        "Byte-level BPE": "byte-bpe",
        "Character BPE": "char-bpe",
        "SentencePiece BPE": "sp-bpe",
        "Unigram": "unigram",
        "Whole words": "word",
        "Single characters": "char",
    },
    "train/split": {
        "GPT-2 pattern": "gpt2",
        "GPT-4 pattern": "gpt4",
        "o200k pattern": "o200k",
        "Whitespace": "whitespace",
        "None": "none",
        "Custom pattern": "custom",
    },
    "train/tie_break": {"Lowest ids": "id", "First seen": "first-seen"},
    "train/tiles": {"Text": "text", "Ġ form": "g-form", "Hex": "hex"},
}


def from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 1 stored labels, and format 2 stores keys.

    Any other label, such as a file's name or a split marked "(usual)", becomes "": the default.

    >>> from_version_1({"train/corpus": "Program code · 9 KB", "train/split": "Its own (usual)"})
    {'train/corpus': 'code', 'train/split': '', 'compared': []}
    """
    settings = dict(stored)
    for name, keys in _KEYS.items():
        if isinstance(label := settings.get(name), str):
            settings[name] = keys.get(label.partition(" · ")[0], "")
    compared = []
    for name in ("explore/compared", "languages/compared"):
        sources = settings.pop(name, None)
        for source in sources if isinstance(sources, list) else []:
            if source not in compared:
                compared.append(source)
    return settings | {"compared": compared}


_GONE = ("explore/splitter", "train/splitter", "train/more")
_NEAREST: dict[str, dict[str, Any]] = {
    "explain": {"explore/enlarged": True},
    "compare": {"explore/view": "compare"},
    "ids": {"explore/input": "ids"},
    "chat": {"explore/input": "chat"},
    "warnings": {"explore/warnings": True},
}


def from_version_2(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 2 had six panels under Explore's text, and format 3 has an input and a view.

    >>> from_version_2({"explore/panel": "chat", "chat/mask": True, "explore/splitter0": "00"})
    {'explore/input': 'chat', 'explore/colourings': {'chat': 'mask'}}
    """
    settings = {key: value for key, value in stored.items() if not key.startswith(_GONE)}
    panel, look = str(settings.pop("explore/panel", "")), settings.pop("explore/look", "bands")
    settings |= _NEAREST.get(panel, {})
    if panel == "tokens" and look == "bands":
        settings["explore/view"] = "table"
    if look == "bands":  # which hid the tiles, so what stood under them was never chosen
        settings.pop("explore/under_tiles", None)
    if settings.pop("chat/mask", False):
        settings["explore/colourings"] = {"chat": "mask"}
    return settings
