"""The post-processor of tokenizer.json, read and written: the tokens put around the text."""

from typing import Any, NamedTuple

from explorer.engine.tokenizer import Template, Tokenizer
from explorer.formats.components import Readers, read_components
from explorer.formats.files import Fields, check_ids, unsupported
from explorer.formats.json_keys import check_keys
from explorer.translation import _, in_quotes


class Wrapping(NamedTuple):
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    pair: Template = ()


def read_wrapping(file: Fields) -> Wrapping:
    wrappings = read_components(file, "post_processor", _READERS)
    if len(wrappings) > 1:
        raise unsupported(
            _("A sequence of several post-processors that add tokens is not supported.")
        )
    wrapping = wrappings[0] if wrappings else Wrapping()
    in_pair = [item for item, _type_id in wrapping.pair if item not in ("A", "B")]
    check_ids([*wrapping.before, *wrapping.after, *in_pair], _("The post-processor"))
    return wrapping


def write_wrapping(tokenizer: Tokenizer) -> dict[str, Any] | None:
    items: list[int | str] = [*tokenizer.prefix_ids, "A", *tokenizer.suffix_ids]
    single = tuple((item, 0) for item in items)
    pair = tokenizer.pair_template or _usual_pair(tokenizer, single)
    vocabulary = tokenizer.vocabulary
    ids = [item for item, _type_id in single + pair if isinstance(item, int)]
    names = {id_: vocabulary.spelling(id_) for id_ in ids}

    def written(template: Template) -> list[dict[str, Any]]:
        return [
            {"SpecialToken": {"id": names[item], "type_id": type_id}}
            if isinstance(item, int)
            else {"Sequence": {"id": item, "type_id": type_id}}
            for item, type_id in template
        ]

    if not names:
        return None
    return {
        "type": "TemplateProcessing",
        "single": written(single),
        "pair": written(pair),
        "special_tokens": {
            name: {"id": name, "ids": [id_], "tokens": [name]} for id_, name in names.items()
        },
    }


def _usual_pair(tokenizer: Tokenizer, single: Template) -> Template:
    """For a format that stores no pair template: BERT's, RoBERTa's, or each text as if alone."""
    ids = tokenizer.prefix_ids + tokenizer.suffix_ids
    match [tokenizer.vocabulary.spelling(id_) for id_ in ids]:
        case ["[CLS]", "[SEP]"]:
            return _bert(*ids).pair
        case ["<s>", "</s>"] if tokenizer.vocabulary.byte_level:
            return _roberta(*ids).pair
    return (*single, *(("B" if item == "A" else item, 1) for item, _type_id in single))


def _bert(cls: int, sep: int) -> Wrapping:
    return Wrapping((cls,), (sep,), ((cls, 0), ("A", 0), (sep, 0), ("B", 1), (sep, 1)))


def _roberta(cls: int, sep: int) -> Wrapping:
    return Wrapping((cls,), (sep,), ((cls, 0), ("A", 0), (sep, 0), (sep, 0), ("B", 0), (sep, 0)))


def _id(spec: Fields, key: str) -> int:
    """From [token, id]."""
    named = dict(zip(("token", "id"), spec.get(key, list), strict=False))
    return Fields(named, in_quotes(key)).get("id", int)


def _template(spec: Fields, key: str) -> Template:
    template: list[tuple[int | str, int]] = []
    for item in spec.children(key):
        check_keys(item, "template")
        if "Sequence" in item.values:
            item = item.child("Sequence")
            members = [item.get("id", str)]
        elif "SpecialToken" in item.values:
            item = item.child("SpecialToken")
            members = spec.child("special_tokens").child(item.get("id", str)).get("ids", list)
        else:  # version 2.0
            members = [item.get("seq", str)] if "seq" in item.values else item.get("ids", list)
        check_keys(item, "template")
        template += [(member, item.get("type_id", int, 0)) for member in members]
    return tuple(template)


def _template_processing(spec: Fields) -> list[Wrapping]:
    single: list[Any] = [item for item, _type_id in _template(spec, "single")]
    texts = [at for at, item in enumerate(single) if item in ("A", "B")]
    if len(texts) != 1:
        raise unsupported(
            _("A template that does not hold the text exactly once is not supported.")
        )
    before, after = tuple(single[: texts[0]]), tuple(single[texts[0] + 1 :])
    return [Wrapping(before, after, _template(spec, "pair"))]


_READERS: Readers[Wrapping] = {
    "ByteLevel": lambda _: [],  # only trims offsets
    "BertProcessing": lambda s: [_bert(_id(s, "cls"), _id(s, "sep"))],
    "RobertaProcessing": lambda s: [_roberta(_id(s, "cls"), _id(s, "sep"))],
    "TemplateProcessing": _template_processing,
}
