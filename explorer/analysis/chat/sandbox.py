"""Renders templates as transformers does. `serve` is the child process of `process.py`.

Its requests and answers are lines of JSON. The first answer is the process id.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, NoReturn

from jinja2 import Template, TemplateError, TemplateSyntaxError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from explorer.analysis.chat.process import MEMORY, SECONDS, TemplateStopped, too_large
from explorer.errors import ExplorerError
from explorer.translation import ENGLISH, _, use_language

_LONGEST_ADDITION = 2_000_000  # characters, beyond a few copies of the request


@dataclass
class Output:
    parts: list[str] = field(default_factory=list)
    length: int = 0
    spans: list[tuple[int, int]] = field(default_factory=list)  # of the {% generation %} blocks


_output: ContextVar[Output] = ContextVar("output")


class _Refusal(TemplateError):
    """The template's own objection to the messages."""


class _Generation(Extension):
    """{% generation %} marks the assistant's part for training, and changes nothing."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        return nodes.CallBlock(self.call_method("_body"), [], [], body).set_lineno(line)

    def _body(self, caller: Callable[[], str]) -> str:
        text, output = caller(), _output.get()
        output.spans.append((output.length, output.length + len(text)))
        return text


def render(template: str, variables: Mapping[str, Any]) -> str:
    """In this process, so with no limit on time or memory."""
    return "".join(run(template, variables).parts)


def serve() -> None:
    if sys.platform == "linux":  # Elsewhere this is missing or not enforced; the parent watches.
        import resource

        import psutil

        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(
                resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MEMORY,) * 2
            )
    # A frozen program without a console may have no sys.stdin, but it has the pipes.
    with open(0, "rb") as requests, open(1, "w", encoding="ascii") as answers:
        print(os.getpid(), file=answers, flush=True)
        for line in requests:
            # Should the parent be killed, this ends a runaway template even inside a C call.
            faulthandler.dump_traceback_later(3 * SECONDS, exit=True, file=2)
            answer = _answer(**json.loads(line))
            faulthandler.cancel_dump_traceback_later()
            print(json.dumps(answer), file=answers, flush=True)


def _answer(template: str, variables: dict[str, Any], language: str = ENGLISH) -> dict[str, object]:
    use_language(language)
    try:
        output = run(template, variables)
    except ExplorerError as error:
        return {"error": str(error), "stopped": isinstance(error, TemplateStopped)}
    return {"text": "".join(output.parts), "spans": output.spans}


def run(template: str, variables: Mapping[str, Any]) -> Output:
    """`render`, with the spans of the {% generation %} blocks."""
    output, longest = Output(), _LONGEST_ADDITION
    token = _output.set(output)
    try:
        for part in _compiled(template).generate(variables):
            output.parts.append(part)
            output.length += len(part)
            if output.length > longest == _LONGEST_ADDITION:  # Few requests need measuring.
                longest += 4 * len(json.dumps(variables, default=str))
            if output.length > longest:
                break
        else:
            return output
    except Exception as error:
        raise _explained(error) from None
    finally:
        _output.reset(token)
    message = _("The template was stopped: it wrote over {size} MB.")
    raise TemplateStopped(message.format(size=longest // 10**6))


def _explained(error: Exception) -> ExplorerError:
    if isinstance(error, MemoryError):
        return too_large()
    if isinstance(error, TemplateSyntaxError):
        message = _("The template has a mistake on line {line}: {cause}")
        return ExplorerError(message.format(line=error.lineno, cause=error.message))
    if isinstance(error, _Refusal):
        message = _("The template refuses these messages: {cause}")
    else:
        message = _("The template failed: {cause} ({kind})")
    return ExplorerError(message.format(cause=str(error)[:500], kind=type(error).__name__))


@lru_cache(maxsize=16)
def _compiled(template: str) -> Template:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, loopcontrols]
    )
    environment.filters["tojson"] = _to_json
    compiled = environment.from_string(template, {"raise_exception": _refuse, "strftime_now": _now})
    compiled.globals = dict(compiled.globals)  # Each render copies them, and a ChainMap is slow.
    return compiled


def _to_json(
    value: object,
    ensure_ascii: bool = False,
    indent: int | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    return json.dumps(
        value, ensure_ascii=ensure_ascii, indent=indent, separators=separators, sort_keys=sort_keys
    )


def _refuse(message: object) -> NoReturn:
    raise _Refusal(str(message))


def _now(format: str) -> str:
    return datetime.now().strftime(format)
