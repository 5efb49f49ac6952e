"""The tokens that llama.cpp cuts out of a text: by their type in the file, and by their text."""

from explorer.engine.deployment import GGUF, Stops
from explorer.engine.stages.added_tokens import AddedToken
from explorer.formats.gguf.vocabulary import GgufVocabulary
from explorer.formats.piece_list import Type
from explorer.translation import _, join_list

# Tokens that end a turn or a text. They are control tokens whatever the file says.
_ENDINGS = (
    "</s> <eos> <EOT> _<EOT> [EOS] [EOT] [e~[ <end_of_turn> <end_of_utterance> <turn|> <|call|> "
    "<|calls|> <|end|> <|end_of_text|> <|endoftext|> <|eom_id|> <|eot_id|> <|flush|> <|im_end|> "
    "<|return|> <|tool_response> <\uff5cend▁of▁sentence\uff5c>"
)
# Fill-in-the-middle tokens, by the roles under which a file can name them. Where it names none,
# one token with such a text becomes a control token.
_FILL_IN = {
    "fim_pre prefix": "<PRE> ▁<PRE> <fim-prefix> <fim_prefix> <|code_prefix|> <|fim_prefix|> "
    "<|prefix|> <\uff5cfim▁begin\uff5c>",
    "fim_suf suffix": "<SUF> ▁<SUF> <fim-suffix> <fim_suffix> <|code_suffix|> <|fim_suffix|> "
    "<|suffix|> <\uff5cfim▁hole\uff5c>",
    "fim_mid middle": "<MID> ▁<MID> <fim-middle> <fim_middle> <|code_middle|> <|fim_middle|> "
    "<|middle|> <\uff5cfim▁end\uff5c>",
    "fim_pad": "<PAD> [PAD] <fim-pad> <fim_pad> <|fim_pad|>",
    "fim_rep": "<REPO> <fim-repo> <reponame> <|fim_repo|> <|repo_name|>",
    "fim_sep": "<|file_sep|>",
}
_HARMONY = ("<|channel|>", "<|constrain|>", "<|message|>", "<|start|>")  # gpt-oss's frame
_CUT_OUT = (Type.CONTROL, Type.UNKNOWN, Type.USER_DEFINED)


def added_tokens(file: GgufVocabulary) -> tuple[AddedToken, ...]:
    pieces = file.listed.pieces
    types = {id_: file.listed.types[id_] for id_ in file.listed.ids_of(*_CUT_OUT)}
    types |= {file.ids[text]: kind for text, kind in _retyped(file).items() if text in file.ids}
    name, mask, phi3 = file.name.lower(), None, False
    if file.pre in ("jina-v2-de", "jina-v2-es", "jina-v2-code") or file.architecture in (
        "nomic-bert-moe",
        "jina-bert-v3",
    ):
        mask = "<mask>"
    elif "phi-3" in name or "phi3" in name:
        phi3 = True
    elif "modern-bert" in name:
        mask = "[MASK]"
    return tuple(
        AddedToken(
            pieces[id_],
            id_,
            special=kind != Type.USER_DEFINED,
            lstrip=pieces[id_] == mask,
            rstrip=phi3 and pieces[id_] not in ("<unk>", "<s>", "<|endoftext|>"),
        )
        for id_, kind in sorted(types.items())
        if kind in _CUT_OUT
    )


def stops(file: GgufVocabulary) -> Stops:
    """The tokens that llama.cpp calls end-of-generation."""
    named = [file.id_of(role) for role in ("eos", "eot", "eom")]
    types = _retyped(file)
    implied = [file.ids.get(text) for text in _ENDINGS.split() if types[text] is Type.CONTROL]
    for role in ("fim_pad", "fim_rep", "fim_sep"):
        spelled = (file.ids[text] for text in _FILL_IN[role].split() if text in file.ids)
        implied.append(file.id_of(role, default=next(spelled, -1)))
    return Stops(
        GGUF,
        named=tuple(dict.fromkeys(id_ for id_ in named if id_ is not None)),
        implied=tuple(id_ for id_ in implied if id_ is not None and id_ not in named),
    )


def added_token_notes(file: GgufVocabulary) -> list[str]:
    """A note for each role whose token llama.cpp picks by the order of a hash table."""
    note = _(
        "llama.cpp makes one of {tokens} a control token, and which one depends on its build. "
        "Here it is {chosen}."
    )
    return [
        note.format(tokens=join_list(texts), chosen=texts[0])
        for texts in _fill_in_candidates(file)
        if len(texts) > 1 and any(file.listed.types[file.ids[t]] not in _CUT_OUT for t in texts)
    ]


def _fill_in_candidates(file: GgufVocabulary) -> list[list[str]]:
    """For each role that the file leaves open, the tokens that could have it."""
    return [
        found
        for roles, texts in _FILL_IN.items()
        if all(file.id_of(role) is None for role in roles.split())
        and (found := [text for text in texts.split() if text in file.ids])
    ]


def _retyped(file: GgufVocabulary) -> dict[str, Type]:
    """The types that llama.cpp gives by text, in place of the file's."""

    def has(*texts: str) -> bool:
        return any(text in file.ids for text in texts)

    control = [*_ENDINGS.split(), *(texts[0] for texts in _fill_in_candidates(file))]
    types = dict.fromkeys(control, Type.CONTROL) | dict.fromkeys(_HARMONY, Type.USER_DEFINED)
    if has("<|call|>", "<|calls|>") and has("<|return|>", "<|flush|>"):
        types["<|end|>"] = Type.USER_DEFINED
    if has("<|tool_response>") or file.text_of("eos") == "<|plamo:eos|>":
        types["</s>"] = Type.NORMAL  # in Gemma 4 and PLaMo it is the HTML tag
    return types
