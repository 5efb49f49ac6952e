"""tiktoken's rank files: each line is a token's bytes in base64 and its rank, which is its id."""

import binascii
import hashlib
from collections.abc import Sequence
from pathlib import Path

from explorer.engine.bytemap import BYTE_CHARS, to_g_form
from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.patterns import NAMED
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError, PatternNeeded
from explorer.formats.byte_level import (
    NO_SPECIAL_TOKENS,
    chosen_pattern,
    pattern_of_model,
    split_by,
)
from explorer.formats.files import check_ids, read_lines
from explorer.formats.known_ranks import BY_SHA256, KnownRanks
from explorer.progress import blocks
from explorer.translation import _, join_list, ngettext


def read(path: Path, pattern: str | None) -> Tokenizer:
    lines = [line for line in map(str.strip, read_lines(path)) if line]
    model = model_of(*_columns(lines))
    variants = BY_SHA256.get(hashlib.sha256("\n".join([*lines, ""]).encode()).hexdigest(), [])
    known = next((v for v in variants if v.name == pattern), variants[0] if variants else None)
    notes = [_(known.note)] if known and known.note else []
    if known is None:
        of_model = None if pattern else pattern_of_model(path)
        if not pattern and not of_model:
            raise PatternNeeded(
                path,
                ngettext(
                    "This rank file of {count:,} token is not one that we know (or it is cut "
                    "off), and rank files do not store their split pattern",
                    "This rank file of {count:,} tokens is not one that we know (or it is cut "
                    "off), and rank files do not store their split pattern",
                    len(lines),
                ).format(count=len(lines)),
                _("Choose the pattern: {names} or a regular expression.").format(
                    names=join_list(NAMED)
                ),
            )
        known = KnownRanks("", of_model or "", {})
        notes.append(_(NO_SPECIAL_TOKENS))
    source = known.pattern if pattern in (None, "", known.name) else chosen_pattern(str(pattern))
    if source != known.pattern:
        notes.insert(
            0, _("The split pattern is the one you chose: {pattern}.").format(pattern=pattern)
        )
    return Tokenizer(
        model,
        pre_tokenizers=split_by(source),
        added_tokens=tuple(AddedToken(f"<|{name}|>", id_) for name, id_ in known.specials.items()),
        prefix_ids=(known.specials[known.bos],) if known.bos else (),
        decoders=(decoders.ByteLevel(),),
        name=known.name,
        role_ids=known.role_ids(),
        notes=tuple(notes),
    )


def _columns(lines: list[str]) -> tuple[list[str], list[int]]:
    tokens, ranks = list[str](), list[int]()
    for block in blocks(len(lines), 10_000):
        for line in lines[block]:
            try:
                token, rank = line.split()
                ranks.append(int(rank))
            except ValueError:
                raise ExplorerError(
                    _(
                        "Line {number:,} is not base64 and a rank ({line!r}); the file is cut off "
                        "or damaged"
                    ).format(number=len(tokens) + 1, line=line[:40])
                ) from None
            tokens.append(token)
    return tokens, ranks


def model_of(base64_tokens: Sequence[str], ranks: Sequence[int]) -> BPE:
    check_ids(ranks, _("The file"))
    ids: dict[str, int] = {}
    try:
        for block in blocks(len(ranks), 10_000):
            spellings = map(to_g_form, map(binascii.a2b_base64, base64_tokens[block]))
            ids.update(zip(spellings, ranks[block], strict=True))
    except (ValueError, TypeError):
        raise ExplorerError(_("A token is not valid base64")) from None
    if len(set(ids.values())) < len(ranks):
        raise ExplorerError(_("A token or a rank occurs twice; the file is cut off or damaged"))
    if missing := [byte for byte, char in enumerate(BYTE_CHARS) if char not in ids]:
        raise ExplorerError(
            _("It has no token for the byte {byte:02X}, and a rank file needs all 256").format(
                byte=missing[0]
            )
        )
    return BPE.from_ranks(ids)
