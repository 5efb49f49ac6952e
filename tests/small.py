"""Small tokenizers of every kind, built at random with the reference libraries."""

import io
import json
import random
from functools import cache

import sentencepiece
import tokenizers
from tokenizers import AddedToken, Regex, decoders, models, normalizers, processors, trainers
from tokenizers import pre_tokenizers as pre

from explorer.formats.recognise import read_vocabulary
from tests.texts import FRAGMENTS, seeded_texts

BEHAVIORS = ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]
NEVER_EMPTY = [
    *(r"\s+", r"\p{N}{1,3}+", r"\w+", r"[^\w\s]", r"^\p{Lu}", r"\s$", r"(?i)ss|'s|i", r"\h{2}"),
    *(r"[\p{L}&&[^a-z]]+", r"\x{41}|\u00e9", r"(?m).\z", r"(a|e)(?=l)", r"\p{Han}+", r"(?<!\d)\d"),
    *(r"\P{L}\B", r"[\]\-^]|\.", r"\d++|[^\r\n]?+\p{M}"),
    *(r" ?[^(\s|[.,!?…。])]+", r"[\p{Han}]+|[\p{Lo}\p{M}&&[^\p{Han}]]+", r"(?=(\d{3})+(?!\d))\d"),
    *(
        r"\s?[!-/:-~！-／]+",
        r"<\|endoftext\|>|[\p{L}]+",
        r"[𐐀-𐑏À-Ö]+|\p{Hiragana}",
        r"(?i:[a-f]|'LL)",
    ),
]
# After a Replace with one of these, tokenizers loses its alignment and later stages may panic.
PATTERNS = [*NEVER_EMPTY, r"\b", r"a*", r"[-.]{2}?", r"^", r"|e"]


def some_pattern(rng, patterns=PATTERNS):
    return rng.choice([Regex(rng.choice(patterns)), rng.choice([" ", "-", ".", "--", "e"])])


def some_normalizer(rng):
    def flag():
        return rng.random() < 0.5

    return rng.choice(
        [
            *(normalizers.NFC(), normalizers.NFD(), normalizers.NFKC(), normalizers.NFKD()),
            *(normalizers.Lowercase(), normalizers.StripAccents(), normalizers.Nmt()),
            *(normalizers.Strip(flag(), flag()), normalizers.Prepend("▁"), normalizers.ByteLevel()),
            normalizers.Replace(some_pattern(rng, NEVER_EMPTY), rng.choice(["", "▁", "xy"])),
            normalizers.BertNormalizer(flag(), flag(), rng.choice([None, True, False]), flag()),
        ]
    )


def some_pre_tokenizer(rng):
    def flag():
        return rng.random() < 0.5

    return rng.choice(
        [
            *(pre.ByteLevel(flag(), use_regex=flag()), pre.Whitespace(), pre.WhitespaceSplit()),
            *(pre.BertPreTokenizer(), pre.CharDelimiterSplit("e"), pre.Digits(flag())),
            *(pre.Punctuation(rng.choice(BEHAVIORS)), pre.UnicodeScripts(), pre.FixedLength(3)),
            pre.Metaspace("▁", rng.choice(["always", "first", "never"]), flag()),
            *(pre.Split(some_pattern(rng), rng.choice(BEHAVIORS), flag()) for _ in range(3)),
        ]
    )


def some_decoder(rng):
    return rng.choice(
        [
            *(
                decoders.ByteLevel(),
                decoders.ByteFallback(),
                decoders.Fuse(),
                decoders.CTC("a", "e"),
            ),
            decoders.Metaspace("▁", rng.choice(["always", "never"])),
            decoders.WordPiece("##", rng.random() < 0.5),
            *(decoders.BPEDecoder("</w>"), decoders.Strip(" ", 1, 0)),
            decoders.Replace(some_pattern(rng), " "),
        ]
    )


@cache
def _model_json(kind):
    """A model trained on most fragments, in plain and Ġ form, so that some stay unknown."""
    texts = seeded_texts(0, 150, fragments=[f for n, f in enumerate(FRAGMENTS) if n % 7 != 6])
    texts += [normalizers.ByteLevel().normalize_str(text) for text in texts]
    texts += [text.replace(" ", "▁") for text in texts[:100]]
    options = {"vocab_size": 700, "special_tokens": ["<unk>"], "show_progress": False}
    affixes = {"continuing_subword_prefix": "##", "end_of_word_suffix": "</w>"}
    model, trainer = {
        "bpe": (models.BPE(), trainers.BpeTrainer(**options)),
        "affixes": (models.BPE(**affixes), trainers.BpeTrainer(**options, **affixes)),
        "unigram": (models.Unigram(), trainers.UnigramTrainer(**options, unk_token="<unk>")),
        "wordpiece": (models.WordPiece(unk_token="<unk>"), trainers.WordPieceTrainer(**options)),
        "wordlevel": (models.WordLevel(unk_token="<unk>"), trainers.WordLevelTrainer(**options)),
    }[kind]
    tokenizer = tokenizers.Tokenizer(model)
    tokenizer.pre_tokenizer = pre.FixedLength(1 if kind == "wordlevel" else 6)
    tokenizer.train_from_iterator(texts, trainer)
    return json.dumps(json.loads(tokenizer.to_str())["model"])


def some_model(rng):
    model = json.loads(
        _model_json(rng.choice(["bpe", "bpe", "affixes", "unigram", "wordpiece", "wordlevel"]))
    )
    fallback = [f"<0x{byte:02X}>" for byte in range(256) if byte != 0x9A or rng.random() < 0.5]
    if model["type"] == "BPE":
        model |= {key: rng.random() < 0.5 for key in ("fuse_unk", "byte_fallback", "ignore_merges")}
        model["unk_token"] = rng.choice(["<unk>", "<unk>", None])
        for token in fallback:
            model["vocab"].setdefault(token, len(model["vocab"]))
    elif model["type"] == "Unigram":
        model["byte_fallback"] = rng.random() < 0.5
        model["vocab"] += [[token, 0.0] for token in fallback]
    return model


def some_tokenizer_json(seed, path):
    """Writes a random tokenizer.json. Returns it as tokenizers reads it, and as we do."""
    rng = random.Random(seed)
    tokenizer = tokenizers.Tokenizer.from_str(
        json.dumps({"version": "1.0", "model": some_model(rng)})
    )
    tokenizer.normalizer = normalizers.Sequence(
        [some_normalizer(rng) for _ in range(rng.randrange(3))]
    )
    tokenizer.pre_tokenizer = pre.Sequence(
        [some_pre_tokenizer(rng) for _ in range(rng.randrange(3))]
    )
    if count := rng.randrange(3):
        tokenizer.decoder = decoders.Sequence([some_decoder(rng) for _ in range(count)])
    flags = ("single_word", "lstrip", "rstrip", "normalized", "special")
    for content in rng.sample(["<s>", "</s>", "<mask>", "hello", "[SEP]", "HTML", "<s>a"], 3):
        token = AddedToken(content, **{flag: rng.random() < 0.4 for flag in flags})
        if tokenizer.normalizer.normalize_str(content):
            tokenizer.add_tokens([token])
    unknown = ("<unk>", tokenizer.token_to_id("<unk>"))
    tokenizer.post_processor = rng.choice(
        [
            processors.BertProcessing(unknown, unknown),
            processors.TemplateProcessing("<unk> <unk> $A", special_tokens=[unknown]),
            processors.Sequence(
                [processors.ByteLevel(), processors.RobertaProcessing(unknown, unknown)]
            ),
        ]
    )
    tokenizer.save(str(path))
    return tokenizers.Tokenizer.from_file(str(path)), read_vocabulary(path)


def some_version_2(seed, path):
    """Writes a random tokenizer.json of version 2.0, with what version 1.0 cannot hold."""
    rng = random.Random(seed)
    some_tokenizer_json(seed, path)
    file = json.loads(path.read_bytes())

    def spelled_anew(spec):
        if isinstance(source := spec.get("Regex"), str):
            source = source.replace("(?m)", "").replace("{2}?", "{2}")  # which we refuse here
            syntax = rng.choice(["fancy_regex", "oniguruma"])
            return {"Regex": {"pattern": source, "syntax": syntax}}
        return spec

    file = json.loads(json.dumps(file), object_hook=spelled_anew)
    stages = file["pre_tokenizer"]["pretokenizers"]
    stages[:] = [stage for stage in stages if stage["type"] not in ("Metaspace", "ByteLevel")]
    metaspace = {
        "type": "Metaspace",
        "replacement": "▁",
        "prepend": rng.choice(["always", "first", "never"]),
        "whitespace_match": rng.choice(["only_space", "any_unicode"]),
    }
    file["piece_normalizer"] = rng.choice([None, {"type": "PrefixSpace"}, metaspace, metaspace])
    model = file["model"]
    if model["type"] == "BPE" and rng.random() < 0.4:
        in_g_form = set(pre.ByteLevel.alphabet()).issuperset
        model["byte_level"] = True
        model["vocab"] = {t: n for n, t in enumerate(filter(in_g_form, model["vocab"]))}
        model["merges"] = [pair for pair in model["merges"] if in_g_form("".join(pair))]
    if model["type"] == "WordPiece":
        model["max_input_chars_per_word"] = rng.choice([None, 5])
    path.write_text(json.dumps(file | {"version": "2.0"}))


def some_sentencepiece(seed, path):
    """Trains a SentencePiece model with random settings. Returns our reading of it."""
    rng, file = random.Random(seed), io.BytesIO()
    switches = (
        "add_dummy_prefix",
        "remove_extra_whitespaces",
        "byte_fallback",
        "split_by_whitespace",
    )
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(
            seeded_texts(seed, 200, fragments=rng.sample(FRAGMENTS, 70) + [" "] * 9)
        ),
        model_writer=file,
        model_type=("bpe", "unigram")[seed % 2],
        vocab_size=600,
        hard_vocab_limit=False,
        normalization_rule_name=rng.choice(["identity", "nmt_nfkc", "nfkc_cf"]),
        user_defined_symbols=rng.sample(["<mask>", "ﬁ", "\n", "▁▁", "hello", "ell", "½a"], 3),
        treat_whitespace_as_suffix=rng.random() < 0.25,
        minloglevel=2,
        num_threads=1,
        **{switch: rng.random() < 0.6 for switch in switches},
    )
    path.write_bytes(file.getvalue())
    return read_vocabulary(path)
