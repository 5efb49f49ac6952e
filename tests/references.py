"""Each real vocabulary as we load it, and as the library that owns its format does."""

import base64
import gc
import json
from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from unittest import mock

import sentencepiece
import tiktoken
import tokenizers
from tiktoken_ext import openai_public
from tokenizers import decoders, implementations, pre_tokenizers

from explorer.formats.recognise import read_vocabulary
from tests.real_files import HUB_MODELS, real_path

TOKENIZER_JSON = [f"{model}/tokenizer.json" for model in [*HUB_MODELS, "deepseek"]]
SENTENCEPIECE = [
    "mistral/tokenizer.model.v1",
    "mistral/tokenizer.model.v3",
    "t5-small/spiece.model",
    "xlm-roberta-base/sentencepiece.bpe.model",
]
RANKS = [f"{name}_base.tiktoken" for name in ("r50k", "p50k", "cl100k", "o200k")]
RANKS += ["llama3/tokenizer.model", "llama4/tokenizer.model", "mistral/tekken.json"]
PLAIN_FILES = [
    "gpt2/merges.txt",
    "bert-base-uncased/vocab.txt",
    "bert-base-multilingual-cased/vocab.txt",
]
ALL = TOKENIZER_JSON + SENTENCEPIECE + RANKS + PLAIN_FILES

LLAMA3_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


class Reference(NamedTuple):
    encode: Callable[[str], list[int]]
    decode: Callable[[list[int]], str]
    parse_special: bool  # whether it reads special tokens in the text


@cache
def ours(name):
    tokenizer = read_vocabulary(real_path(name))
    gc.freeze()  # it is kept to the end, so no collection need walk through it
    return tokenizer


@cache
def reference(name):
    path = real_path(name)
    if name in SENTENCEPIECE:
        return of_sentencepiece(path)
    if name in RANKS:
        return _of_ranks(name, path)
    if name.endswith("merges.txt"):
        files = str(path.with_name("vocab.json")), str(path)
        tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE.from_file(*files))
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.ByteLevel()
        tokenizer.add_special_tokens(["<|endoftext|>"])
        return of_tokenizers(tokenizer)
    if name.endswith("vocab.txt"):
        lowercase = "uncased" in name
        return of_tokenizers(implementations.BertWordPieceTokenizer(str(path), lowercase=lowercase))
    return of_tokenizers(tokenizers.Tokenizer.from_file(str(path)))


def of_tokenizers(tokenizer):
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return Reference(
        lambda text: tokenizer.encode(text, add_special_tokens=False).ids,
        lambda ids: tokenizer.decode(ids, skip_special_tokens=False),
        True,
    )


def of_sentencepiece(path):
    processor = sentencepiece.SentencePieceProcessor(model_file=str(path))
    return Reference(processor.encode, processor.decode, False)


def ranks_of(path):
    lines = map(bytes.split, path.read_bytes().splitlines())
    return {base64.b64decode(token): int(rank) for token, rank in lines}


def openai_settings(name, path):
    """tiktoken's own pattern and special tokens for an encoding, with the ranks of a local file."""
    with mock.patch.object(openai_public, "load_tiktoken_bpe", return_value=ranks_of(path)):
        return getattr(openai_public, name)()


def _of_ranks(name, path):
    if name.endswith(".tiktoken"):
        encoding = tiktoken.Encoding(**openai_settings(path.stem, path))
        return Reference(lambda t: encoding.encode(t, allowed_special="all"), encoding.decode, True)
    if name.endswith("tekken.json"):
        file = json.loads(path.read_bytes())
        config = file["config"]
        shift, pattern = config["default_num_special_tokens"], config["pattern"]
        used = file["vocab"][: config["default_vocab_size"] - shift]
        ranks = {base64.b64decode(entry["token_bytes"]): entry["rank"] + shift for entry in used}
    else:
        ranks = ranks_of(path)
        pattern = (
            LLAMA3_PATTERN if "llama3" in name else openai_settings("o200k_base", path)["pat_str"]
        )
    encoding = tiktoken.Encoding(name, pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    return Reference(encoding.encode_ordinary, encoding.decode, False)
