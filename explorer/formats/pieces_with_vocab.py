"""A SentencePiece model whose ids come from the vocab.json beside it: Marian and M2M-100."""

from dataclasses import replace
from pathlib import Path

from explorer.engine.models.renumbered import Renumbered
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import FileError
from explorer.formats.companions import Companions
from explorer.formats.files import Fields, blaming, checked_vocabulary, read_json
from explorer.formats.transformers.config_tokens import role_ids
from explorer.translation import _

# M2M-100 numbers its languages in this order, after the last id of vocab.json.
_M2M100 = (
    "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu "
    "ha he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr "
    "ms my ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk "
    "ur uz vi wo xh yi yo zh zu"
)
_LANGUAGES = {"m2m100": _M2M100, "wmt21": "en ha is ja cs ru zh de"}
_ROLES = {"bos": "<s>", "eos": "</s>", "unk": "<unk>", "pad": "<pad>"}


def takes_ids_from_vocab(path: Path, companions: Companions) -> bool:
    """Whether this SentencePiece file belongs to such a model."""
    if companions.family() in ("marian", "m2m100", "speech2text", "speechtotext"):
        return companions.family() != "m2m100" or path.with_name("vocab.json").is_file()
    return path.suffix == ".spm" and path.with_name("vocab.json").is_file()


def renumbered(tokenizer: Tokenizer, companions: Companions) -> Tokenizer:
    path = companions.folder / "vocab.json"
    with blaming(path):
        ids = checked_vocabulary(Fields(read_json(path), _("The file")).values, _("The file"))
    if (unknown := companions.special_tokens().get("unk_token", "<unk>")) not in ids:
        cause = _("It lacks the unknown token, {token}").format(token=unknown)
        raise FileError(path, cause, _("Download the model's files again."))
    added = [AddedToken(text, ids[text]) for text in _ROLES.values() if text in ids]
    added += [AddedToken(text, ids[text], False) for text in ids if _is_marian_language(text)]
    prefix = []
    if companions.family() == "m2m100":
        codes = _LANGUAGES.get(companions.config.get("language_codes", str, ""), _M2M100).split()
        added += [AddedToken(f"__{code}__", id_) for id_, code in enumerate(codes, len(ids))]
        source = companions.config.get("src_lang", str, "en")
        prefix = [token.id for token in added if token.content == f"__{source}__"]
    tokenizer = replace(
        tokenizer,
        model=Renumbered(tokenizer.model, ids, unknown),
        added_tokens=tuple(added),
        prefix_ids=tuple(prefix),
        suffix_ids=(ids["</s>"],) if "</s>" in ids else (),
        notes=(),  # the file's notes are about its own ids
    )
    return replace(tokenizer, role_ids=role_ids(tokenizer, _ROLES))


def _is_marian_language(text: str) -> bool:
    return text.startswith(">>") and text.endswith("<<")
