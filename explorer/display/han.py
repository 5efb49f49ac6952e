"""Which regional forms of Han characters suit a text: 直 and 骨 are drawn differently in each."""

import regex

from explorer.translation import N_, current_language

AUTOMATIC = "auto"
HAN_FORMS = {
    AUTOMATIC: N_("To suit the text"),
    "ja": N_("Japanese"),
    "zh-Hans": N_("Simplified Chinese"),
    "zh-Hant": N_("Traditional Chinese"),
    "ko": N_("Korean"),
}
SAMPLE_BYTES = 6000

_CHARACTER_SETS = {"zh-Hans": "gb2312", "ja": "shift_jis", "zh-Hant": "big5"}


def guess_han_forms(text: str) -> str:
    """A key of HAN_FORMS, or "" for a text with no Han character.

    Kana or Hangul decide, unless they are rare. Otherwise it is the region whose national
    character set holds most of the characters, and in a tie the region of the window's language.

    >>> [guess_han_forms(text) for text in ("直す", "澁谷直樹", "简体字", "你說嗎", "abc")]
    ['ja', 'ja', 'zh-Hans', 'zh-Hant', '']
    """
    han = "".join(regex.findall(r"\p{Han}+", text))
    if not han:
        return ""
    for forms, letters in (("ja", r"[\p{Hiragana}\p{Katakana}]+"), ("ko", r"\p{Hangul}+")):
        if 10 * len("".join(regex.findall(letters, text))) >= len(han):
            return forms
    held = {key: len(han.encode(charset, "ignore")) for key, charset in _CHARACTER_SETS.items()}
    own = current_language().replace("_", "-")
    return max(held, key=lambda key: (held[key], key == own))
