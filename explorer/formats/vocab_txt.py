"""BERT's vocab.txt: one WordPiece token a line. Its casing is set in tokenizer_config.json."""

from pathlib import Path

import regex

from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.stages import decoders, normalizers
from explorer.engine.stages.pre_tokenizers import Punctuation, WhitespaceSplit
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.companions import Companions
from explorer.formats.files import checked_vocabulary, read_lines, unsupported
from explorer.translation import N_, _, ngettext

_SPECIALS = {f"{role}_token": f"[{role.upper()}]" for role in ("pad", "unk", "cls", "sep", "mask")}
_OTHER_WORD_SPLITTERS = (
    "bertjapanese",
    "roformer",
    "esm",
    "tapas",
    "rocbert",
    "phobert",
    "bertweet",
)
_WHITE_SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_CUT_BY_BERT = regex.compile(r"[\p{Han}\p{P}].|.[\p{Han}\p{P}]")
_CASED = N_(
    "No tokenizer_config.json beside the file sets do_lower_case. It is taken as cased: it has "
    "capitals."
)
_UNCASED = N_(
    "No tokenizer_config.json beside the file sets do_lower_case. It is taken as uncased: it has "
    "no capitals, or hardly any."
)


def read(path: Path) -> Tokenizer:
    lines = [line.rstrip(_WHITE_SPACE) for line in read_lines(path)]
    ids = checked_vocabulary({token: id_ for id_, token in enumerate(lines)}, _("The file"))
    companions = Companions(path.parent)
    config, roles = companions.config, _SPECIALS | companions.special_tokens()
    if (family := companions.family()) in _OTHER_WORD_SPLITTERS:
        raise unsupported(
            _("The word splitter of the “{family}” tokenizer is not supported.").format(
                family=family
            )
        )
    if not config.get("do_basic_tokenize", bool, True) or config.values.get("never_split"):
        raise unsupported(
            _("A vocab.txt with do_basic_tokenize off or with never_split is not supported.")
        )
    if len(lines) < 0.8 * (expected := companions.vocab_size()):
        raise ExplorerError(
            ngettext(
                "It has {count:,} token, but config.json says {expected:,}: it is cut off",
                "It has {count:,} tokens, but config.json says {expected:,}: it is cut off",
                len(lines),
            ).format(count=len(lines), expected=expected)
        )
    words = [token for token in ids if not token.startswith(("[", "<"))]
    capitals = sum(word != word.lower() for word in words)
    # An uncased vocabulary can have a few symbols, such as Ⓡ, that count as capitals.
    lowercase = config.get("do_lower_case", bool, capitals <= min(len(words) // 1000, 19))
    notes = []
    if not config.values.get("tokenizer_class") and (sign := _sign_of_another_splitter(words)):
        assumed = _(
            "BERT's word splitting is assumed, but this vocabulary does not look like BERT's, so "
            "its model may give other ids. Open the model's folder or its tokenizer.json."
        )
        notes.append(f"{assumed} {sign}")
    if config.values.get("do_lower_case") is None:
        notes.append(_(_UNCASED if lowercase else _CASED))
    han, accents = (
        config.get("tokenize_chinese_chars", bool, True),
        config.get("strip_accents", bool, lowercase),
    )
    first, last = ids.get(roles["cls_token"]), ids.get(roles["sep_token"])
    return Tokenizer(
        WordPiece(ids, roles["unk_token"]),
        normalizers=(normalizers.Bert(True, han, accents, lowercase),),
        pre_tokenizers=(WhitespaceSplit(), Punctuation()),
        added_tokens=companions.added_tokens(ids, list(roles.values())),
        prefix_ids=() if first is None else (first,),
        suffix_ids=() if last is None else (last,),
        decoders=(decoders.WordPiece(),),
        notes=tuple(notes),
    )


def _sign_of_another_splitter(words: list[str]) -> str | None:
    """A sentence on what in the tokens speaks against BERT's word splitting, if anything does."""
    cut = [word for word in words if _CUT_BY_BERT.search(word.removeprefix("##"))]
    if len(cut) > len(words) / 20:
        return _("BERT cuts apart tokens such as “{token}”.").format(token=cut[0])
    if not any(word.startswith("##") for word in words):
        return _("No token starts with ##.")
    return None
