"""Translate the reference libraries' regular expressions for Python's `regex`.

The same source means different things to each engine: `\\p{N}{1,3}+` is possessive for tiktoken
and a repeated group for Oniguruma, where `$` also ends every line.
"""

from dataclasses import dataclass
from functools import cache

import regex

from explorer.engine import unicode
from explorer.errors import UnsupportedError
from explorer.translation import _


@dataclass(frozen=True)
class Dialect:
    unicode: str
    oniguruma: bool = False


ONIGURUMA = Dialect("16", oniguruma=True)  # tokenizer.json
TIKTOKEN = Dialect("16")
LLAMA_CPP = Dialect("15.1")

_ESCAPE = r"\\[pPx]\{[^}]*\}|\\x[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\\."
_OUTSIDE = regex.compile(
    rf"(?s){_ESCAPE}|\[\^?\]?|\(\?[a-zA-Z-]+[:)]|\(\?(?:<?[=!]|[:>]|P?<\w+>)|\(\?.?"
    r"|\{(?:\d+,?\d*|,\d+)\}[+?]?|[*+?][+?]?|."
)
_INSIDE = regex.compile(rf"(?s){_ESCAPE}|\[:\^?\w+:\]|\[\^?\]?|&&|.")
_MOST_UNROLLED = 1_000_000
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "v": "\v", "a": "\a", "e": "\x1b"}
_LONG_NAMES = {"letter": "L", "mark": "M", "number": "N", "punctuation": "P", "symbol": "S"}


def translate(source: str, dialect: Dialect, *, pinned: bool = False) -> str:
    """The pattern for `regex.V1`, without capturing groups.

    `pinned` spells the Unicode properties out as the dialect's own ranges. That matches ten times
    slower, so it is only for text on which the installed `regex` disagrees with them.
    """
    return _Translator(source, dialect, pinned).pattern()


@cache
def _category_class(prefix: str, version: str) -> str:
    return unicode.spelled_out(unicode.in_category(prefix, version))


class _Translator:
    def __init__(self, source: str, dialect: Dialect, pinned: bool) -> None:
        self.source, self.dialect, self.pinned = source, dialect, pinned
        self.at = 0
        self.ignore_case = False
        self.unrolled = 1  # the size of the last item, since `regex` writes x{n} out n times

    def pattern(self) -> str:
        # Oniguruma folds ß to ss, as regex.V1 does; the others compare single characters.
        result = ("" if self.dialect.oniguruma else "(?-f)") + self._group()
        if self.at < len(self.source):
            raise self._refusal(
                _("The pattern {pattern} has an unbalanced ), which is not supported.")
            )
        return result

    def _refusal(self, message: str, **values: object) -> UnsupportedError:
        return UnsupportedError(message.format(pattern=self.source, **values))

    def _next(self, lexer: regex.Pattern) -> str:
        token: str = lexer.match(self.source, self.at).group()
        self.at += len(token)
        return token

    def _group(self) -> str:
        """Everything up to the closing bracket, one item (with its quantifiers) at a time."""
        items: list[str] = []
        outer_case, earlier, self.unrolled = self.ignore_case, 0, 0
        while self.at < len(self.source) and self.source[self.at] != ")":
            token = self._next(_OUTSIDE)
            if token[0] in "*+?" or (token[0] == "{" and len(token) > 1):
                if not items:
                    raise self._refusal(
                        _(
                            "The pattern {pattern} has a {syntax} with nothing to repeat, "
                            "which is not supported."
                        ),
                        syntax=token,
                    )
                items[-1] = self._repeated(items[-1], token)
            else:
                earlier, self.unrolled = earlier + self.unrolled, 1
                items.append(self._item(token))
            if earlier + self.unrolled > _MOST_UNROLLED:
                raise self._refusal(
                    _(
                        "The pattern {pattern} has repeat counts that multiply to over {limit:,}, "
                        "which is not supported."
                    ),
                    limit=_MOST_UNROLLED,
                )
        self.ignore_case, self.unrolled = outer_case, max(earlier + self.unrolled, 1)
        return "".join(items)

    def _repeated(self, item: str, quantifier: str) -> str:
        if least := regex.match(r"\{0*([1-9]\d{0,9})", quantifier):
            self.unrolled *= int(least[1])
        if self.dialect.oniguruma and regex.fullmatch(r"\{.*\}\+|\{\d+\}\?", quantifier):
            return f"(?:{item}{quantifier[:-1]}){quantifier[-1]}"
        return item + quantifier

    def _item(self, token: str) -> str:
        if token[0] == "(":
            return self._bracket(token)
        if token[0] == "[":
            return self._class(token)
        if token[0] == "\\":
            return self._anchor(token[1:]) or self._escape(token, in_class=False)
        if token == "^":
            return r"(?:\A|(?<=\n)(?!\Z))" if self.dialect.oniguruma else r"\A"
        if token == "$":
            return r"(?=\n|\Z)" if self.dialect.oniguruma else r"\Z"
        if self.ignore_case and token in "iI":
            return "(?-i:[iI])"  # only Python also matches İ and ı
        return token if token in ".|" else _literal(token)

    def _bracket(self, opening: str) -> str:
        outer_case = self.ignore_case
        if flags := regex.fullmatch(r"\(\?([a-zA-Z]*)-?([a-zA-Z]*)[:)]", opening):
            dot_flag = "m" if self.dialect.oniguruma else "s"
            if set(flags[1] + flags[2]) - {"i", dot_flag}:
                raise self._refusal(
                    _("The pattern {pattern} has the option {syntax}, which is not supported."),
                    syntax=opening,
                )
            self.ignore_case = "i" in flags[1] or (outer_case and "i" not in flags[2])
            opening = opening.replace("m", "s")
            if opening.endswith(")"):  # Oniguruma takes all that follows as the option's group
                return f"{opening[:-1]}:{self._group()})" if self.dialect.oniguruma else opening
        elif regex.fullmatch(r"\(|\(\?P?<\w+>", opening):
            opening = "(?:"
        elif not regex.fullmatch(r"\(\?(<?[=!]|>)", opening):
            raise self._refusal(
                _("The pattern {pattern} has the group {syntax}, which is not supported."),
                syntax=opening,
            )
        inner = self._group()
        if self.at == len(self.source):
            raise self._refusal(
                _("The pattern {pattern} has an unclosed (, which is not supported.")
            )
        self.at += 1
        self.ignore_case = outer_case
        return f"{opening}{inner})"

    def _class(self, opening: str) -> str:
        parts = [opening.replace("]", r"\]")]
        while self.at < len(self.source):
            token = self._next(_INSIDE)
            if token == "]":
                return "".join(parts) + token
            if token.startswith("[:"):
                raise self._refusal(
                    _("The pattern {pattern} has the class {syntax}, which is not supported."),
                    syntax=token,
                )
            if token[0] == "[":
                parts.append(self._class(token))
            elif token[0] == "\\":
                parts.append(self._escape(token, in_class=True))
            elif token == "-" and self._makes_range(parts):
                parts.append(token)
            else:
                parts.append(token if token == "&&" else _literal(token))
        raise self._refusal(_("The pattern {pattern} has an unclosed [, which is not supported."))

    def _makes_range(self, parts: list[str]) -> bool:
        ends_range = len(parts) > 1 and "-" in parts[-2:]
        return len(parts) > 1 and not ends_range and not self.source.startswith("]", self.at)

    def _anchor(self, letter: str) -> str | None:
        if letter in ("b", "B"):
            word = self._escape(r"\w", in_class=False)
            yes, no = ("!", "=") if letter == "b" else ("=", "!")
            return f"(?:(?<={word})(?{yes}{word})|(?<!{word})(?{no}{word}))"
        return {"A": r"\A", "z": r"\Z", "Z": r"(?=\n?\Z)"}.get(letter)

    def _escape(self, token: str, *, in_class: bool) -> str:
        letter, rest = token[1:2], token[2:].strip("{}")
        if letter in ("x", "u") and regex.fullmatch("[0-9A-Fa-f]{1,8}", rest):
            return f"\\U{int(rest, 16):08X}"
        if letter in _CONTROLS:
            return _literal(_CONTROLS[letter])
        if letter in ("s", "S"):
            return token
        if letter in ("p", "P") and rest:
            chosen = self._property(rest.removeprefix("^"))
            return _negated(chosen) if (letter == "P") != rest.startswith("^") else chosen
        if letter in ("d", "D", "h", "H", "w", "W"):
            chosen = self._shorthand(letter.lower(), in_class)
            return _negated(chosen) if letter.isupper() else chosen
        if not letter or (letter.isascii() and letter.isalnum()):
            raise self._refusal(
                _("The pattern {pattern} has the escape {syntax}, which is not supported."),
                syntax=token,
            )
        return _literal(letter)

    def _shorthand(self, letter: str, in_class: bool) -> str:
        if letter == "d":
            return self._property("Nd")
        if letter == "h":
            return "[0-9A-Fa-f]"
        word = self._assigned(r"\w")
        if not self.dialect.oniguruma:
            return word
        return rf"[[{word}--[\u200c\u200d]]{'' if in_class else '²³¹¼½¾'}]"

    def _property(self, name: str) -> str:
        short = _LONG_NAMES.get(name.lower(), name.capitalize())
        if short and any(known.startswith(short) for known in unicode.category_names()):
            return (
                _category_class(short, self.dialect.unicode) if self.pinned else rf"\p{{{short}}}"
            )
        # The three engines agree on scripts, but each has its own idea of Alpha, Punct and so on.
        try:
            regex.compile(rf"\p{{Script={name}}}")
        except regex.error:
            raise self._refusal(
                _("The pattern {pattern} has the property {syntax}, which is not supported."),
                syntax=rf"\p{{{name}}}",
            ) from None
        return self._assigned(rf"\p{{Script={name}}}")

    def _assigned(self, chars: str) -> str:
        return f"[{chars}--{self._property('Cn')}]" if self.pinned else chars


def _literal(char: str) -> str:
    return char if char.isalnum() else f"\\U{ord(char):08X}"


def _negated(chars: str) -> str:
    return r"\P" + chars[2:] if chars.startswith(r"\p") else f"[^{chars}]"
