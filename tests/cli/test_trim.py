import json
from pathlib import Path

import pytest
from transformers import AutoTokenizer, GenerationConfig

import explorer
from explorer.cli.main import main
from explorer.formats.saving import save_as
from explorer.training.recipe import CHATML
from explorer.vocabularies import library
from tests.adaptation.test_extending import lines, small
from tests.cli.test_train import corpus, train  # noqa: F401

MESSAGES = [{"role": "user", "content": lines("hin_Deva")[0]}]


def trim(options, *more):
    return main(["trim", *options.split(), *map(str, more)])


@pytest.fixture
def chat_model():
    """Its special tokens come last, so trimming renumbers them."""
    save_as(small(), Path("base.json"))
    Path("chatml.jinja").write_text(CHATML)
    tokens = "--special <|im_start|> --special <|im_end|> --pad <pad> --chat-template chatml.jinja"
    assert train(f"corpus.txt --extend base.json --vocab-size 700 -o model/ {tokens}") == 0
    Path("model/generation_config.json").write_text('{"eos_token_id": [601, 699], "top_k": 5}')
    config = {"vocab_size": 704, "hidden_size": 10, "tie_word_embeddings": False}
    Path("model/config.json").write_text(json.dumps(config))
    Path("hindi.txt").write_text("\n".join(lines("hin_Deva")), "utf-8")


def test_the_folder_keeps_template_roles_and_stops_under_the_new_ids(chat_model, capsys):
    assert trim("hindi.txt --vocab model/ -o new/") == 0
    kept = json.loads(Path("new/kept_ids.json").read_text())
    said = capsys.readouterr().err
    assert f"saves {(704 - len(kept)) * 20:,} of the 14,080" in said and "Thai +" in said
    assert "The data is cut exactly as before" in said and "kept:" in said
    old, new = (AutoTokenizer.from_pretrained(name) for name in ("model", "new"))
    assert len(new) == len(kept) < 500 and kept[new.pad_token_id] == old.pad_token_id == 602
    before, after = (
        each.apply_chat_template(MESSAGES, add_generation_prompt=True)["input_ids"]
        for each in (old, new)
    )
    assert [kept[id] for id in after] == before
    stops = GenerationConfig.from_pretrained("new").eos_token_id
    assert [kept[id] for id in stops] == [601, 699]
    saved = library.save("mine", explorer.load("new"))
    assert list(explorer.load(saved.path).deployment.stops.named) == stops


def test_bert_s_pair_template_is_renumbered_and_the_loss_is_named(real, capsys):
    base = real("bert-base-uncased")
    assert trim("--script latn --vocab-size 3000 -o new --vocab", base) == 0
    assert "can no longer be spelled in full: " in capsys.readouterr().err
    kept = json.loads(Path("new/kept_ids.json").read_text())
    before, after = (AutoTokenizer.from_pretrained(f)("It is", "so.") for f in (base, "new"))
    assert len(kept) == 3000 and 1 not in kept  # [unused0]
    assert [kept[id] for id in after["input_ids"]] == before["input_ids"]
    assert after["token_type_ids"] == before["token_type_ids"]


def test_trimming_in_place_keeps_the_old_files(chat_model):
    old = {path.name: path.read_bytes() for path in Path("model").iterdir()}
    assert trim("--vocab model --script Thai -o model/") == 1
    assert trim("--vocab model --script Thai -o model/ --replace") == 0
    assert Path("model/config.json").read_bytes() == old.pop("config.json")
    assert {path.name: path.read_bytes() for path in Path("model/replaced-1").iterdir()} == old


def test_extending_in_place_leaves_the_model_s_generation_config(chat_model):
    assert train("hindi.txt --extend model --vocab-size 710 -o model/ -o other/ --replace") == 0
    assert GenerationConfig.from_pretrained("model").top_k == 5
    assert GenerationConfig.from_pretrained("other").eos_token_id == [601, 699]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o new/", "Say what to keep"),
        ("--script Hindi -o new/", "There is no script “Hindi”"),
        ("--script L}|x -o new/", "There is no script"),
        ("--script Latin --vocab-size 100 -o new/", "always stay"),
        ("--script Latin -o new.json", "saved as a folder"),
        ("data/empty.txt -o new/", "no text"),
        ("data/vocab.txt -o data/ --replace", "part of the corpus"),
        ("data -o data/ --replace", "part of the corpus"),
    ],
)
def test_refusals_change_no_file(options, message, capsys, tmp_path):
    Path("data").mkdir()
    Path("data/vocab.txt").write_text("words to learn\n")
    Path("data/empty.txt").touch()
    before = sorted(tmp_path.rglob("*"))
    assert trim(f"--vocab starter {options}") == 1
    assert message in capsys.readouterr().err and sorted(tmp_path.rglob("*")) == before
