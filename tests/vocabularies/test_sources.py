import subprocess
import sys
from pathlib import Path

import pytest
import tokenizers

import explorer
from explorer.corpus import samples
from explorer.vocabularies import catalogue, library, sources


def test_the_starter_needs_no_network(server):
    tokenizer = explorer.load("starter")
    for sample in (samples.EXAMPLE, *samples.CORPORA):
        assert tokenizer.decode(tokenizer.encode(sample.text).ids) == sample.text
    assert server.requests == []


@pytest.mark.parametrize(
    "name", ["gpt2", "GPT-2", "https://huggingface.co/openai-community/gpt2/tree/main"]
)
def test_gpt2_by_any_of_its_names(server, real, name):
    file = real("gpt2/tokenizer.json")
    server.serve_model("openai-community/gpt2", {"tokenizer.json": file.read_bytes()})
    assert not sources.is_downloaded(catalogue.find("gpt2"))
    tokenizer = explorer.load(name)
    expected = tokenizers.Tokenizer.from_file(str(file)).encode(samples.EXAMPLE.text).ids
    assert (tokenizer.name, tokenizer.encode(samples.EXAMPLE.text).ids) == ("GPT-2", expected)
    assert sources.is_downloaded(catalogue.find("gpt2"))


def test_a_variant_shares_its_file(server, real):
    server.serve("/o200k_base.tiktoken", real("o200k_base.tiktoken").read_bytes())
    assert explorer.load("o200k_harmony").encode("<|start|>").ids == [200006]


def test_a_saved_vocabulary_loads_by_name_and_by_path():
    saved = library.save("a/b", explorer.load("starter"))
    assert explorer.load("a/b").name == explorer.load(saved.path).name == "a/b"


@pytest.mark.parametrize(
    ("source", "message"),
    [("cl100k", "Did you mean cl100k_base"), ("out/tokenizer.json", "no such"), ("", "no such")],
)
def test_a_mistyped_source_is_not_sent_anywhere(server, source, message):
    with pytest.raises(explorer.ExplorerError, match=message):
        explorer.load(source)
    assert server.requests == []


def test_importing_the_package_is_light():
    heavy = "{'numpy', 'PySide6', 'huggingface_hub'} & set(sys.modules)"
    code = f"import sys, explorer.cli.main, explorer.vocabularies.sources; print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_manuals_example(server, real):
    files = {"tokenizer.json": real("gpt2/tokenizer.json").read_bytes()}
    server.serve_model("openai-community/gpt2", files)
    manual = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    assert names["tokenizer"].name == "GPT-2"


def test_a_bad_pattern_is_refused_with_the_starter_too():
    with pytest.raises(explorer.ExplorerError, match="unclosed"):
        sources.load(sources.STARTER, "(")
