import json
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save, save_file

from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.errors import ExplorerError
from explorer.vocabularies.sources import load
from tests.weights import BASE, NAME, SIZE, shrunk, trained_rows


@pytest.fixture(scope="module")
def tokenizer():
    return load(BASE)


@pytest.fixture
def read(tokenizer, tmp_path):
    def read(rows=None):
        if rows is not None:
            save_file({NAME: rows}, tmp_path / "model.safetensors")
        return EmbeddingTable.read(tokenizer, tmp_path)

    return read


def spellings(table, ids):
    return [table.tokenizer.vocabulary.spelling(each) for each in ids]


@pytest.mark.parametrize("dtype", ["F32", "F16", "BF16"])
def test_each_number_format_gives_its_values(read, tmp_path, dtype):
    rows = np.round(trained_rows() * 8) / 8  # exact in all three
    halves = rows.view(np.uint16)[:, 1::2].copy()
    data = save({NAME: {"F32": rows, "F16": rows.astype(np.float16), "BF16": halves}[dtype]})
    length = int.from_bytes(data[:8], "little")
    header = data[8 : 8 + length].replace(b'"U16"', b'"BF16"')
    file = len(header).to_bytes(8, "little") + header + data[8 + length :]
    (tmp_path / "model.safetensors").write_bytes(file)
    assert np.array_equal(read().rows.take(range(SIZE)), rows)


def test_only_the_shard_with_the_input_table_is_needed(read, tmp_path):
    save_file(
        {NAME: shrunk(7), "model.vision.embed.weight": shrunk()[:9]}, tmp_path / "2.safetensors"
    )
    shards = {"lm_head.weight": "1.safetensors", NAME: "2.safetensors"}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    assert read().untrained_ids().tolist() == [7]


def test_the_output_table_is_read_only_where_it_is_the_one_that_was_stored(read, tmp_path):
    save_file({"lm_head.weight": shrunk(5), NAME: shrunk(7)}, tmp_path / "model.safetensors")
    assert read().untrained_ids().tolist() == [7]
    save_file({"lm_head.weight": shrunk(5)}, tmp_path / "model.safetensors")
    assert read().untrained_ids().tolist() == [5]


@given(st.integers(0, 10_000), st.floats(0.001, 100))
def test_three_kinds_of_untrained_row_are_found_together_at_any_scale(read, seed, scale):
    rows, rng = trained_rows(seed=seed), np.random.default_rng(seed)
    chosen = rng.permutation(SIZE)[:45]
    decayed, pushed, added = np.split(chosen, 3)
    rows[decayed] *= 0.02
    rows[decayed[0]] = 0
    rows[pushed] = 1 + 0.5 * rng.normal(size=64) + 0.03 * rng.normal(size=(15, 64))
    rows[added] = np.delete(rows, added, axis=0).mean(axis=0)
    assert set(read(rows * scale).untrained_ids()) == set(chosen)
    assert not read(trained_rows(seed=seed) * scale).untrained.any()


@given(st.integers(0, SIZE - 1))
def test_neighbours_are_by_cosine_about_the_mean_and_spare_rows_are_none(read, token_id):
    rows = trained_rows(SIZE + 50)
    centred = rows.astype(float) - rows.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    cosines = centred[:SIZE] @ centred[token_id]
    best = np.argsort(-cosines)[1:6]
    ids, similarities = zip(*read(rows).nearest(token_id, 5), strict=True)
    assert (list(ids), similarities) == (best.tolist(), pytest.approx(cosines[best], abs=1e-4))


def test_copies_are_grouped(read):
    rows = trained_rows()
    rows[[20, 30]] = rows[10]
    assert read(rows).copies() == [[10, 20, 30]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (trained_rows().astype(np.int8), "quantized, or otherwise stored as I8"),
        (trained_rows(100), f"100 rows, which does not fit a vocabulary of {SIZE} tokens"),
        (trained_rows(5000), "5,000 rows, which does not fit"),
        (trained_rows() * np.float32("inf"), "NaN or infinite"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_by_name(read, rows, cause):
    with pytest.raises(ExplorerError, match=cause):
        read(rows)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("model.gguf", b"GGUF", "GGUF weights are not read"),
        ("pytorch_model.bin", b"", "Pickled weights"),
        ("model.safetensors", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("model.safetensors", save({NAME: trained_rows()})[:-9], "cut off"),
        ("model.safetensors", b"", "cut off"),
        ("model.safetensors.index.json", b"[]", "damaged"),
        ("adapter_model.safetensors", save({"lora_A.weight": shrunk()}), "no embedding table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_cannot_be_used_are_refused_by_name(read, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ExplorerError, match=cause):
        read()


def test_a_file_that_is_replaced_is_not_mixed_with_what_was_measured(read, tmp_path):
    table = read(trained_rows())
    os.utime(tmp_path / "model.safetensors", (0, 0))
    with pytest.raises(ExplorerError, match="has changed"):
        table.nearest(5, 1)


def test_gpt2_has_its_glitch_tokens_and_no_common_word(real):
    table = EmbeddingTable.read(load(real("gpt2-table")), real("gpt2-table"))
    found = table.untrained_ids().tolist()
    verified = {"InstoreAndOnline", "rawdownload", "quickShip", "ĠexternalToEVA", "StreamerBot"}
    assert verified < set(spellings(table, found))
    assert len(found) < 100
    assert not [each for each in found if 256 <= each < 9000]  # the commonest merges
    tokyo = table.nearest(table.tokenizer.vocabulary.id_of("ĠTokyo"), 6)
    assert {"ĠJapan", "ĠSeoul"} < set(spellings(table, [each.id for each in tokyo]))


def test_bert_has_its_unused_tokens(real):
    folder = real("bert-base-uncased-table")
    table = EmbeddingTable.read(load(folder), folder)
    unused = {f"[unused{number}]" for number in range(994)}
    assert set(spellings(table, table.untrained_ids())) == unused | {"[PAD]"}


def test_rows_that_were_added_at_the_mean_are_near_to_nothing(read):
    rows = trained_rows()
    rows[-20:] = rows[:-20].mean(axis=0)
    table = read(rows)
    assert max(each.id for token_id in range(50) for each in table.nearest(token_id, 5)) < SIZE - 20
