"""What `train` offers for a vocabulary that goes into a model as it is."""

import unicodedata
from pathlib import Path

import pytest
import regex
import tokenizers
from transformers import AutoTokenizer

import explorer
from explorer.cli.main import main
from explorer.formats.saving import save_as
from explorer.training.recipe import CHATML
from tests.adaptation.test_extending import lines, small, untouched
from tests.cli.test_train import TEXT, corpus, train  # noqa: F401
from tests.tokenizers_1 import ids_in_tokenizers_1

NUMBERS = "In 2024 it was 1234567, or 2024 and 1234567 in the cafe\u0301. ﬁne\n" * 20


def new_texts(path, first):
    theirs = tokenizers.Tokenizer.from_file(path)
    return [theirs.decode([id]) for id in range(first, theirs.get_vocab_size())]


@pytest.fixture
def base():
    save_as(small(), Path("base.json"))


def test_the_recipe_s_folder_passes_check_and_chats_in_transformers():
    Path("corpus.txt").write_text(TEXT + NUMBERS, "utf-8")
    Path("chatml.jinja").write_text(CHATML)
    options = (
        "--split o200k --digits 1 --normalize nfc --special <|endoftext|> --special <|im_start|> "
        "--eos <|im_end|> --pad <|endoftext|> --token <think> --chat-template chatml.jinja"
    )
    assert train(f"corpus.txt --vocab-size 600 -o new/ {options}") == 0
    assert main(["check", "--vocab", "new"]) == 0
    theirs = AutoTokenizer.from_pretrained("new")
    messages = [{"role": "user", "content": "<think>2024 cafe\u0301"}]
    ids = theirs.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert theirs.decode(ids, skip_special_tokens=True) == "user\n<think>2024 café\nassistant\n"
    assert theirs.tokenize("<think>2024") == ["<think>", *"2024"]
    assert (theirs.eos_token, theirs.pad_token) == ("<|im_end|>", "<|endoftext|>")


@pytest.mark.parametrize("most", [1, 3])
def test_digits_and_the_normal_form_hold_in_every_model_and_library(most):
    Path("corpus.txt").write_text(TEXT + NUMBERS, "utf-8")
    paths, expected, texts = [], [], [NUMBERS, "a <think>b"]
    for model in ("byte-bpe", "char-bpe", "sp-bpe", "unigram", "word"):
        options = f"--model {model} --digits {most} --normalize NFKC --token <think>"
        assert train(f"corpus.txt --vocab-size 600 -o {model}.json {options}") == 0
        theirs = tokenizers.Tokenizer.from_file(f"{model}.json")
        tokens = theirs.encode(NUMBERS).tokens
        assert max(len(run) for token in tokens for run in regex.findall(r"\d+", token)) == most
        assert tokens == theirs.encode(unicodedata.normalize("NFKC", NUMBERS)).tokens
        paths.append(Path(f"{model}.json"))
        expected.append([each.ids for each in theirs.encode_batch(texts)])
        assert [each.ids for each in explorer.load(paths[-1]).encode_batch(texts)] == expected[-1]
    assert ids_in_tokenizers_1(paths, texts) == expected


@pytest.mark.parametrize(
    "options", ["", "--model unigram --split gpt2", "--model word --split gpt4"]
)
def test_a_split_that_cuts_at_marks_is_always_named(options, capsys):
    Path("corpus.txt").write_text(TEXT * 3 + "\n".join(lines("tam_Taml")), "utf-8")
    assert train(f"corpus.txt --vocab-size 500 -o a.json {options}") == 0
    assert "combining marks of Tamil" in capsys.readouterr().err
    assert train(f"corpus.txt --vocab-size 500 -o a.json {options} --split o200k") == 0
    assert "combining marks" not in capsys.readouterr().err


def test_own_script_leaves_code_alone(real):
    Path("tamil.txt").write_text("\n".join(f"  {line}  12" for line in lines("tam_Taml")), "utf-8")
    gpt2 = real("gpt2/tokenizer.json")
    command = ["train", "tamil.txt", "--extend", str(gpt2), "--vocab-size=50400", "--split=marks"]
    assert main([*command, "-oany.json"]) == main([*command, "-oown.json", "--own-script"]) == 0
    old, every, own = (
        [each.ids for each in tokenizers.Tokenizer.from_file(path).encode_batch(untouched())]
        for path in (str(gpt2), "any.json", "own.json")
    )
    assert own == old != every
    new = new_texts("own.json", 50_257)
    assert len(new) == 143 and all(regex.search(r"[\p{Tamil}�]", text) for text in new)


@pytest.mark.parametrize("balance", ["", "--balance"])
def test_listed_tokens_can_be_struck_out_with_all_that_holds_them(base, balance, capsys):
    for name, code in (("a.txt", "deu_Latn"), ("b.txt", "spa_Latn")):
        rows = (f"{line} Dear Zoë Quist, Quistberg" for line in lines(code))
        Path(name).write_text("\n".join(rows), "utf-8")
    command = f"a.txt b.txt --extend base.json --vocab-size 680 -o new.json {balance}"
    assert train(command) == 0
    rows = {row.split("\t")[2]: row for row in capsys.readouterr().out.splitlines()}
    theirs = tokenizers.Tokenizer.from_file("new.json")
    assert len(rows) == 80 and rows["␣Zoë"] == f"{theirs.encode(' Zoë').ids[0]}\t60\t␣Zoë"

    Path("names.txt").write_text(f"{rows['␣Zoë']}\r\n\r\nQuist \r\nĠDear\r\n", "utf-8-sig")
    assert train(f"{command} --exclude names.txt") == 0
    new = new_texts("new.json", 600)
    assert len(new) == 80 and not regex.search(" Zoë|Quist| Dear", "|".join(new))


def test_an_extension_takes_a_padding_token_and_added_ones(real):
    base = real("SmolLM2-135M-Instruct")
    options = ["--vocab-size", "49156", "--pad", "<pad>", "--token", "<think>", "--token", "नमस्ते"]
    assert main(["train", "corpus.txt", "--extend", str(base), "-o", "new/", *options]) == 0
    theirs = AutoTokenizer.from_pretrained("new")
    assert (len(theirs), theirs.pad_token_id, theirs.eos_token_id) == (49_156, 49_152, 2)
    assert theirs.encode("<pad><think>नमस्ते") == [49_152, 49_153, 49_154]
    assert theirs.decode([49_152, 49_153, 49_154], skip_special_tokens=True) == "<think>नमस्ते"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--split qwen", "qwen2"),
        ("--split o200k_base --model unigram", "There is no split"),
        ("--token Größe", "would be decoded as"),
        ("--extend base.json --token čaj", "would be decoded as"),
        ("--model sp-bpe --token a▁b", "would be decoded as"),
        ("--token <s> --bos <s>", "Choose one"),
        ("--extend base.json --digits 1", "keeps its own"),
        ("--own-script", "--extend"),
        ("--chat-template corpus.txt", "not a chat template"),
        ("--extend base.json --exclude names.txt -o names.txt", "part of the corpus"),
    ],
)
def test_refusals(base, options, message, capsys):
    Path("names.txt").write_text("Asha")
    assert train(f"corpus.txt --vocab-size 700 -o a.json {options}") == 1
    assert message in capsys.readouterr().err and not Path("a.json").exists()
