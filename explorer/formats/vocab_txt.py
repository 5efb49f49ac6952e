"""BERT's vocab.txt: one WordPiece token a line. Its casing is set in tokenizer_config.json."""

from pathlib import Path

from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.stages import decoders, normalizers
from explorer.engine.stages.pre_tokenizers import Punctuation, WhitespaceSplit
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.companions import Companions
from explorer.formats.files import checked_vocabulary, read_lines, unsupported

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


def read(path: Path) -> Tokenizer:
    lines = [line.rstrip(_WHITE_SPACE) for line in read_lines(path)]
    ids = checked_vocabulary({token: id_ for id_, token in enumerate(lines)}, "The file")
    companions = Companions(path.parent)
    config, roles = companions.config, _SPECIALS | companions.special_tokens()
    if (family := companions.family()) in _OTHER_WORD_SPLITTERS:
        raise unsupported(f"The word splitter of the “{family}” tokenizer")
    if not config.get("do_basic_tokenize", bool, True) or config.values.get("never_split"):
        raise unsupported("A vocab.txt with do_basic_tokenize off or with never_split")
    if len(lines) < 0.8 * (expected := companions.vocab_size()):
        raise ExplorerError(
            f"It has {len(lines):,} tokens, but config.json says {expected:,}: it is cut off"
        )
    capitals = sum(token != token.lower() for token in ids if not token.startswith(("[", "<")))
    lowercase = config.get("do_lower_case", bool, capitals < 20)
    notes = []
    if config.values.get("do_lower_case") is None:
        guess = "uncased: it has no capitals" if lowercase else "cased: it has capitals"
        notes.append(
            f"No tokenizer_config.json beside the file sets do_lower_case. It is taken as {guess}."
        )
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
