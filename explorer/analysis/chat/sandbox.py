"""Renders templates as transformers does. This is the child process of `process.py`.

Requests and answers are lines of JSON. The first answer is the process id.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NoReturn

from jinja2 import Template, TemplateError, TemplateSyntaxError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from explorer.analysis.chat.process import MEMORY, SECONDS, TOO_LARGE

_LONGEST_ADDITION = 2_000_000  # characters, beyond a few copies of the request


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
        return caller()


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
            answer = _answer(**json.loads(line), longest=_LONGEST_ADDITION + 4 * len(line))
            faulthandler.cancel_dump_traceback_later()
            print(json.dumps(answer), file=answers, flush=True)


def _answer(template: str, variables: dict[str, Any], longest: int) -> dict[str, str]:
    try:
        parts, length = [], 0
        for part in _compiled(template).generate(variables):
            parts.append(part)
            if (length := length + len(part)) > longest:
                return {"error": f"The template was stopped: it wrote over {longest // 10**6} MB."}
        return {"text": "".join(parts)}
    except MemoryError:
        return {"error": TOO_LARGE}
    except TemplateSyntaxError as error:
        return {"error": f"The template has a mistake on line {error.lineno}: {error.message}"}
    except _Refusal as error:
        return {"error": f"The template refuses these messages: {str(error)[:500]}"}
    except Exception as error:
        return {"error": f"The template failed: {str(error)[:500]} ({type(error).__name__})"}


@lru_cache(maxsize=4)
def _compiled(template: str) -> Template:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, loopcontrols]
    )
    environment.filters["tojson"] = _to_json
    return environment.from_string(template, {"raise_exception": _refuse, "strftime_now": _now})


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
