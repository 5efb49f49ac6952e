import re
from pathlib import Path

import pytest

from explorer.errors import FileError
from explorer.tours.captions import FIGURES, CaptionContext
from explorer.tours.tour_file import VIEWS, load_tour

MANUAL = (Path(__file__).parents[2] / "docs" / "tours.md").read_text("utf-8")
HEAD = 'format = 1\ntitle = "T"\n'
TOY = '[vocabulary.a]\nsize = 300\ncorpus = "a"\n'
STEP = '[[step]]\ntitle = "S"\ncaption = "C"\n'


@pytest.mark.parametrize(
    ("content", "cause", "remedy"),
    [
        ("", "not a tour", "format = 1"),
        ("format = 4", "format 4", "Update"),
        (HEAD + 'x = "open', "not valid TOML", "quotes"),
        (HEAD + 'language = "Klingon"\n' + STEP, "unknown language", "en"),
        (HEAD, "no steps", "[[step]]"),
        (HEAD + "step = [1]", "step 1 is not a table", "[[step]]"),
        (HEAD + '[[step]]\ntitle = "S"', "step 1 has no caption", "caption ="),
        (HEAD + STEP + STEP + 'veiw = "text"', "step 2 has the unknown key", "mean view?"),
        (HEAD + STEP + 'view = "film"', "unknown view", "byte-map"),
        (HEAD + STEP + 'merge = "two"', "wrong kind of merge", "whole number"),
        (HEAD + STEP + 'compare = "big"', "unknown vocabulary", "starter"),
        (HEAD + STEP + 'under = "ids"', "unknown under", "mean id?"),
        (HEAD + STEP + 'figures = ["1"]', "wrong kind of figures", "list of texts"),
        (HEAD + STEP + "points = [1]", "wrong kind of points", "list of texts"),
        (HEAD + TOY + 'samples = ["japan"]\n' + STEP, "unknown sample", "mean japanese?"),
        (HEAD + TOY + "every_character = true\n" + STEP, "every character", "char-bpe"),
        (HEAD + STEP + 'view = "facts"\nquestion = "Q"', "no answer to hide", "lines"),
        (HEAD + TOY + STEP + 'view = "train"\nvocabulary = "a"\nquestion = "Q"', "hide", "from 1"),
        (HEAD + STEP + 'cue = "{token}"', "unknown placeholder", "mean tokens?"),
        (HEAD + STEP + "byte = 256", "byte 256", "0 to 255"),
        (HEAD + STEP + 'view = "train"', "does not train", "corpus"),
        (HEAD + STEP + 'remark = "{token}"', "unknown placeholder", "mean tokens?"),
        (HEAD + STEP + 'remark = "{tokens:big}"', "unknown vocabulary", "starter"),
        (HEAD + STEP + 'remark = "{"', "brace", "{{"),
        (HEAD + '[vocabulary.a]\nsource = "gpt-2"\n' + STEP, "unknown source", "mean gpt2?"),
        (HEAD + "[vocabulary.a]\nsize = 9\n" + STEP, "needs one text", "sample"),
        (HEAD + '[vocabulary.a]\nsize = 0\ncorpus = "a"\n' + STEP, "cannot be trained", "size"),
        (HEAD + '[vocabulary.a]\nsize = 300\ncorpus = "a"\nsplit = "("\n' + STEP, "made", "("),
    ],
)
def test_a_bad_tour_names_file_cause_and_remedy(tmp_path, content, cause, remedy):
    (path := tmp_path / "bad.toml").write_text(content, "utf-8")
    with pytest.raises(FileError) as caught:
        load_tour(path)
    assert caught.value.path == path
    assert cause in caught.value.cause and remedy in caught.value.remedy


def test_the_manual_gives_a_working_tour_and_every_name(tmp_path, server):
    (path := tmp_path / "t.toml").write_text(
        re.findall("(?s)```toml\n(.*?)```", MANUAL)[0], "utf-8"
    )
    tour = load_tour(path)
    step, vocabularies = tour.steps[-1], tour.loaded
    subject = CaptionContext(vocabularies[step.vocabulary], step.text, vocabularies)
    assert subject.fill("{pieces}") == "[b] [an] [d] [an] [a]"
    for view, own in VIEWS.items():
        assert f"`{view}`" in MANUAL
        assert all(f"`{{{name}" in MANUAL for name in (*FIGURES, *own))


@pytest.mark.parametrize("text", ["", " ", "\n\0", "<s>{x}", "你🚀\u200b" * 500])
def test_every_figure_is_one_short_line_for_any_text(text):
    from explorer.vocabularies.sources import load

    subject = CaptionContext(load("starter"), text)
    for name in FIGURES:
        assert re.fullmatch(".{1,130}", subject.fill(f"{{{name}}}"))
