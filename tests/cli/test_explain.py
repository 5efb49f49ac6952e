import re
from pathlib import Path

import pytest
import tokenizers

from explorer.cli.main import main


def test_the_manuals_example(real, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")
    text, output = re.search(
        r'explain --vocab gpt2 --text "(.*?)"\n(.*?)```', manual, re.DOTALL
    ).groups()
    assert main(["explain", "--vocab", str(real("gpt2/tokenizer.json")), "--text", text]) == 0
    assert capsys.readouterr().out == output


@pytest.mark.parametrize("model", ["gpt2", "bert-base-uncased", "t5-small"])
@pytest.mark.parametrize("text", ["", " ", "Hello\x1b[31m \u202eﬁ 你好</s>"])
def test_it_ends_in_the_ids_and_is_safe_for_a_terminal(real, capsys, model, text):
    path = str(real(f"{model}/tokenizer.json"))
    assert main(["explain", "--vocab", path, "--add-special", "--text", text]) == 0
    output = capsys.readouterr().out
    ids = tokenizers.Tokenizer.from_file(path).encode(text).ids
    assert output.splitlines()[-1].split() == ["Ids", *map(str, ids)]
    assert not {"\x1b", "\u202e"} & set(output)
