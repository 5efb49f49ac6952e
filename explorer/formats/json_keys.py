"""The keys of tokenizer.json that we know. Any other could change the ids, so it is refused."""

from explorer.errors import UnsupportedError
from explorer.formats.files import Fields
from explorer.translation import _

# By part and not by type, as tokenizers ignores a key that belongs to another type. Decoders,
# padding and truncation are not listed: they change no id that we give.
_KEYS = {
    "file": "version truncation padding added_tokens normalizer piece_normalizer pre_tokenizer "
    "model post_processor decoder role_to_token",
    "added_token": "id content special control normalized single_word lstrip rstrip __type",
    "normalizer": "type normalizers strip_left strip_right pattern content prepend clean_text "
    "handle_chinese_chars strip_accents lowercase precompiled_charsmap add_prefix_space "
    "trim_offsets use_regex",
    "piece_normalizer": "type replacement prepend whitespace_match",
    "pre_tokenizer": "type pretokenizers add_prefix_space trim_offsets use_regex pattern behavior "
    "invert replacement str_rep prepend_scheme split delimiter individual_digits length",
    "pattern": "String Regex pattern syntax",
    "model": "type vocab merges dropout unk_token unk_id continuing_subword_prefix "
    "end_of_word_suffix fuse_unk byte_fallback byte_level ignore_merges "
    "max_input_chars_per_word cache_capacity tokenizer_explorer",
    "post_processor": "type processors cls sep single pair special_tokens add_prefix_space "
    "trim_offsets use_regex",
    "template": "Sequence SpecialToken id seq ids type_id",
}


def check_keys(spec: Fields, part: str) -> None:
    if part in _KEYS and (unknown := spec.values.keys() - _KEYS[part].split()):
        raise unknown_key(min(unknown), part)


def unknown_key(key: str, part: str) -> UnsupportedError:
    message = _(
        "The key “{key}” ({part}) is not known here and could change the ids, so none are shown. "
        "If the key is only a remark, delete it; otherwise update Tokenizer Explorer."
    )
    return UnsupportedError(message.format(key=key[:80], part=part.replace("_", " ")))
