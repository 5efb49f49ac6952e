from itertools import pairwise

import pytest

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.training.settings import Settings
from explorer.training.trainer import train

JAPANESE = Corpus("japanese", (samples.corpus("japanese").text,))


def spelled(token):
    return token.data.decode(errors="replace")


@pytest.mark.parametrize("model", ["char-bpe", "sp-bpe", "unigram"])
def test_an_alphabet_that_leaves_no_room_is_named_with_a_size_that_works(model):
    run = train(JAPANESE, Settings(200 if model == "char-bpe" else 456, model))
    assert run.outcome == run.warning and "The alphabet fills" in run.outcome
    needed = int(run.warning.split("above ")[1].split()[0])
    assert train(JAPANESE, Settings(needed, model)).warning
    assert not train(JAPANESE, Settings(needed + 1, model)).warning


def test_nothing_grows_into_a_character_that_never_becomes_a_token():
    run = train(Corpus("test", ("朋 朋 朋",)), Settings(257))
    explanation = run.scene(1, spelled).explanation
    assert "part of 朋" in explanation and "growing" not in explanation


def test_a_pair_names_a_character_in_which_it_stands_at_that_step():
    run = train(JAPANESE, Settings(330))
    for step in (1, 7, 30, run.steps):
        text = JAPANESE.texts[0].encode()
        tokens = [token for word in run.cut(text.decode(), step) for token in word]
        for entry in run.scene(step, spelled).recount:
            seams = [
                right.span[0] for left, right in pairwise(tokens) if (left, right) == entry.tokens
            ]
            assert len(seams) == entry.value
            if entry.note.startswith("in "):
                character = entry.note.split()[1].encode()
                assert any(character in text[at - 2 : at + 2] for at in seams)
            else:
                assert all(text[at] & 0xC0 != 0x80 for at in seams)
