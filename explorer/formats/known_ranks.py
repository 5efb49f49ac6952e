"""The rank files that we know by their SHA-256, with what such files do not store."""

from dataclasses import dataclass

from explorer.engine.stages.patterns import CL100K, GPT2, LLAMA3, O200K, QWEN2
from explorer.translation import N_


@dataclass(frozen=True)
class KnownRanks:
    name: str
    pattern: str
    specials: dict[str, int]  # by name, without the <| |>
    bos: str | None = None  # put before a text
    eos: str = "endoftext"
    pad: str | None = None
    note: str = ""

    def role_ids(self) -> dict[str, int]:
        names = {"bos": self.bos, "eos": self.eos, "pad": self.pad}
        return {role: self.specials[name] for role, name in names.items() if name in self.specials}


def _numbered(first: int, names: list[str]) -> dict[str, int]:
    return {name: id_ for id_, name in enumerate(names, first)}


def _reserved(kind: str, first: int, last: int) -> list[str]:
    return [f"{kind}reserved_special_token_{n}" for n in range(first, last + 1)]


_FIM = ["fim_prefix", "fim_middle", "fim_suffix"]
_O200K = {"endoftext": 199999, "endofprompt": 200018}
_HARMONY = {"startoftext": 199998, "return": 200002, "constrain": 200003, "channel": 200005}
_HARMONY |= {"start": 200006, "end": 200007, "message": 200008, "call": 200012}
_HARMONY |= {f"reserved_{n}": n for n in range(200000, 201088) if n not in _HARMONY.values()}
_LLAMA3 = [
    *("begin_of_text", "end_of_text", *_reserved("", 0, 1), "finetune_right_pad_id", "step_id"),
    *("start_header_id", "end_header_id", "eom_id", "eot_id", "python_tag", "image"),
    *_reserved("", 2, 245),
]
_LLAMA4 = [
    *("begin_of_text", "end_of_text", *_FIM, "header_start", "header_end", "eom", "eot", "step"),
    *(*_reserved("text_post_train_", 0, 5), "python_start", "python_end", "finetune_right_pad"),
    *(*_reserved("text_post_train_", 8, 68), "image_start", "image_end"),
    *(*_reserved("vision_", 0, 1), "tile_x_separator", "tile_y_separator"),
    *(*_reserved("vision_", 2, 5), "image", *_reserved("vision_", 6, 6), "patch"),
    *(*_reserved("vision_", 7, 1047), *_reserved("reasoning_", 0, 7)),
    *("reasoning_thinking_start", "reasoning_thinking_end", *_reserved("", 0, 903)),
]
_QWEN = ["endoftext", "im_start", "im_end", *(f"extra_{n}" for n in range(205))]
_QWEN_NOTE = N_(
    "These are tiktoken's ids. Qwen's own code first applies Unicode NFC, so it gives other ids "
    "where an accent is typed as a character of its own."
)
_WHISPER_LANGUAGES = (
    "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th "
    "ur hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr "
    "pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt "
    "haw ln ha ba jw su"
)


def _whisper(*more_languages: str) -> dict[str, int]:
    names = ["endoftext", "startoftranscript", *_WHISPER_LANGUAGES.split(), *more_languages]
    names += ["translate", "transcribe", "startoflm", "startofprev", "nospeech", "notimestamps"]
    return _numbered(50257, names + [f"{step / 50:.2f}" for step in range(1501)])


_WHISPER_NOTE = N_(
    "These are the special tokens of Whisper up to large-v2. For large-v3 and turbo, which add "
    "<|yue|> and move the later ids up by one, choose the pattern whisper_v3."
)

# One file can serve several encodings. The first is the default; the others are asked for by name.
BY_SHA256 = {
    "306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930": [
        KnownRanks("r50k_base", GPT2, {"endoftext": 50256})
    ],
    "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069": [
        KnownRanks("p50k_base", GPT2, {"endoftext": 50256}),
        KnownRanks("p50k_edit", GPT2, {"endoftext": 50256, **_numbered(50281, _FIM)}),
    ],
    "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7": [
        KnownRanks(
            "cl100k_base",
            CL100K,
            {**_numbered(100257, ["endoftext", *_FIM]), "endofprompt": 100276},
        )
    ],
    "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d": [
        KnownRanks("o200k_base", O200K, _O200K),
        KnownRanks("o200k_harmony", O200K, _O200K | _HARMONY),
    ],
    "82e9d31979e92ab929cd544440f129d9ecd797b69e327f80f17e1c50d5551b55": [
        KnownRanks(
            "Llama 3",
            LLAMA3,
            _numbered(128000, _LLAMA3),
            "begin_of_text",
            "end_of_text",
            "finetune_right_pad_id",
        )
    ],
    "d0bdbaf59b0762c8c807617e2d8ea51420eb1b1de266df2495be755c8e0ed6ed": [
        KnownRanks(
            "Llama 4",
            O200K,
            _numbered(200000, _LLAMA4),
            "begin_of_text",
            "end_of_text",
            "finetune_right_pad",
        )
    ],
    "b2b1b8dfb5cc5f024bafc373121c6aba3f66f9a5a0269e243470a1de16a33186": [
        KnownRanks("Qwen", QWEN2, _numbered(151643, _QWEN), note=_QWEN_NOTE)
    ],
    "b34b360dbb493e781e479794586d661700670d65564001f23024971d1f2fa126": [
        KnownRanks("whisper", GPT2, _whisper(), note=_WHISPER_NOTE),
        KnownRanks("whisper_v3", GPT2, _whisper("yue")),
    ],
}
