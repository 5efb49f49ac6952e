import io
import math
import random
from collections import Counter

import numpy as np
import pytest
import sentencepiece

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.training.bpe.words import Words
from explorer.training.settings import Settings
from explorer.training.trainer import train
from explorer.training.unigram.candidates import find_candidates
from explorer.training.unigram.lattice import Lattice

ENGLISH = samples.corpus("english").text


def cuts(word, pieces):
    if not word:
        yield []
    for end in range(1, len(word) + 1):
        if word[:end] in pieces:
            yield from ([pieces[word[:end]], *rest] for rest in cuts(word[end:], pieces))


@pytest.mark.parametrize("seed", range(8))
def test_the_lattice_equals_trying_every_cut(seed):
    rng = random.Random(seed)
    plain = [tuple(rng.choices(range(3), k=rng.randint(1, 8))) for _ in range(12)]
    counts = np.array([rng.randint(1, 4) for _ in plain])
    words = Words.of(np.concatenate(plain), np.array([len(word) for word in plain]), counts)
    found = find_candidates(words, 3, 0, 2, 40)
    pieces = {(symbol,): symbol for symbol in range(3)}
    for number in range(3, len(found.places)):
        piece = tuple(words.symbols[found.places[number] :][: found.lengths[number]].tolist())
        pieces[piece] = number
        assert found.counts[number] == sum(
            n * (word[i : i + len(piece)] == piece)
            for word, n in zip(plain, counts, strict=True)
            for i in range(len(word))
        )
    scores = np.array([-rng.uniform(1, 6) for _ in pieces])

    expected, best = Counter(), []
    for word, count in zip(plain, counts, strict=True):
        paths = [(math.exp(scores[cut].sum()), cut) for cut in cuts(word, pieces)]
        best.append(math.log(max(paths)[0]))
        total = sum(probability for probability, _ in paths)
        for probability, cut in paths:
            for number in cut:
                expected[number] += count * probability / total
    lattice = Lattice(found, words.starts, words.lengths)
    uses = lattice.expected_counts(scores, counts)
    assert uses == pytest.approx([expected[number] for number in range(len(pieces))])
    assert lattice.best_paths(scores)[0] == pytest.approx(best)


def test_unseen_text_costs_no_more_than_with_sentencepiece():
    lines = [line for line in ENGLISH.splitlines() if line]
    seen, unseen = [line for n, line in enumerate(lines) if n % 4], lines[::4]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(seen),
        model_writer=model,
        vocab_size=650,
        byte_fallback=True,
        minloglevel=2,
    )
    theirs = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).encode(unseen)
    ours = train(Corpus("test", tuple(seen)), Settings(650, "unigram")).tokenizer()
    assert len(ours.vocabulary) == 650
    assert sum(map(len, ours.encode_batch(unseen))) <= 1.05 * sum(map(len, theirs))


def test_each_round_shows_what_it_pruned_and_what_takes_over():
    run = train(Corpus("test", (ENGLISH,)), Settings(450, "unigram"))
    assert run.steps > 1
    for step in range(1, run.steps + 1):
        before, after = (set(run.tokenizer(n).model.ids) for n in (step - 1, step))
        scene = run.scene(step, lambda token: token.spelling)
        kept, pruned = ([each.entry(i) for i in range(each.size)] for each in scene.listings)
        assert {entry.tokens[0].spelling for entry in pruned} == before - after
        assert sum(entry.value for entry in kept) == pytest.approx(1, abs=0.01)
        for row in scene.rows:
            parts = [part.spelling for part in row.tiles[0].parts]
            assert "".join(parts) == row.tiles[0].token.spelling
            assert set(parts) <= after
