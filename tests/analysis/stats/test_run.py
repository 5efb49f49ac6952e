import csv
import json
import random
import statistics
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import tokenizers

import explorer
from explorer.analysis.stats import batches, pool, sentences
from explorer.analysis.stats.details import details
from explorer.analysis.stats.export import as_csv, as_json, records
from explorer.analysis.stats.run import Options, count_rows
from explorer.cli.main import main
from explorer.corpus.rows import RowStream
from explorer.progress import Cancelled, watching
from explorer.translation import in_language
from tests.references import ours, reference

GPT2, BERT = "gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json"
_chance = random.Random(0)
ROWS = [
    {"text": word * _chance.randrange(1, 60), "language": language}
    for language, word in _chance.choices([("en", "hello "), ("=ka", "🙂 გა ")], k=600)
]


def count(rows, names=(GPT2,), on_partial=None, **options):
    return count_rows(RowStream.of(rows), list(map(ours, names)), Options(**options), on_partial)


def expected(rows=ROWS):
    return [len(reference(GPT2).encode(row["text"])) for row in rows]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "_FIRST_BATCH", 2_000)
    monkeypatch.setattr(batches, "_BATCH", 2_000)


def test_the_command_gives_the_references_figures(tmp_path, real, capsys, small_batches):
    data, out = tmp_path / "log.jsonl", tmp_path / "rows.csv"
    data.write_text("".join(json.dumps(row) + "\n" for row in ROWS) + "{broken\n")
    command = ["stats", str(data), "--vocab", str(real(GPT2)), "--jobs", "1", "--limit", "50"]
    assert main([*command, "--group-by", "language", "--format", "json", "--rows", str(out)]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [(r["group"], r["skipped"]) for r in found] == [(None, 1), ("=ka", 0), ("en", 0)]
    for record in found:
        own = sorted(expected([r for r in ROWS if record["group"] in (None, r["language"])]))
        assert (record["rows"], record["tokens"], record["max"]) == (len(own), sum(own), own[-1])
        assert record["median"] == statistics.median(own)
        assert record["p99"] == own[-(len(own) // 100) - 1]
        assert record["over_limit"] == sum(n > 50 for n in own)
        assert record["tokens_over_limit"] == sum(max(n - 50, 0) for n in own)
    _, *lines = csv.reader(out.read_text("utf-8").splitlines())
    assert [(int(line[1]), int(line[3])) for line in lines] == list(enumerate(expected(), 1))
    assert {line[2] for line in lines} == {"en", "'=ka"}
    before = data.read_bytes()
    assert main([*command, "--rows", str(data)]) == 1 and data.read_bytes() == before
    assert main(command) == 0 and "Georgian" in capsys.readouterr().out


def test_a_vocabulary_that_loses_text_does_not_win_unflagged():
    stats = count(ROWS, (BERT, GPT2))
    bert, gpt2 = stats.all.figures
    assert bert.distribution.tokens < gpt2.distribution.tokens
    assert (stats.all.cheapest, stats.groups["Latin"].cheapest) == ((1, False), (0, False))
    assert "keep all the text" in sentences.cheapest(stats)
    assert count(ROWS, (BERT,)).all.cheapest.flagged


def test_groups_are_bounded_and_that_is_said():
    stats = count([{"text": "a", "id": n} for n in range(700)], group_by="id")
    assert (len(stats.groups), stats.groups["(other)"].rows) == (502, 200)
    assert "over 500 values" in stats.notes[-1]


def test_a_sample_is_seeded_and_its_margin_holds():
    found = [records(count(ROWS, sample=100, seed=seed))[0] for seed in (0, *range(20))]
    assert found[0] == found[1] != found[2]
    assert {(each["rows"], each["counted_rows"]) for each in found} == {(600, 100)}
    total = sum(expected())
    assert sum(abs(each["tokens"] - total) <= each["margin"] < total / 3 for each in found) >= 18


def test_details(small_batches):
    stats = count(ROWS, (GPT2, BERT), group_by="language", keep_rows=True, jobs=1)
    longest = details(stats, None, 0).longest
    assert [kept.number for kept in longest] == sorted(expected(), reverse=True)[:50]
    assert longest[0].row.fields == ROWS[longest[0].row.line - 1]
    english, georgian = details(stats, "en", 0), details(stats, "=ka", 1)
    assert (english.words[0].text, english.lost) == ("hello", ())
    assert [english.tokens[0].id] == reference(GPT2).encode(" hello")
    assert georgian.lost[0].text == "🙂" and "cannot spell" in georgian.diagnosis


def test_cancelling_keeps_the_figures_and_ends_the_processes(small_batches):
    partials, reports, before = [], [], set(psutil.Process().children())

    def cancel(progress):
        if progress and progress.title == "Counting tokens":  # one report for each batch
            reports.append(progress)
        if len(reports) == 5:
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel):
        count(ROWS, on_partial=partials.append, jobs=2)
    first, last = partials[0].all, partials[-1].all
    assert partials[-1].partial and first.rows < last.rows < len(ROWS)
    assert last.figures[0].distribution.tokens == sum(expected()[: last.rows])
    assert set(psutil.Process().children()) <= before


def test_small_input_starts_no_process(monkeypatch):
    monkeypatch.delattr(pool, "ProcessPool")
    assert count(ROWS, jobs=8).all.rows == len(ROWS)


def test_an_executor_gets_the_vocabulary_once_and_few_batches_at_a_time(small_batches):
    sent, waiting = [], []

    class Recording(ThreadPoolExecutor):
        def submit(self, function, key, task, contents):
            future = super().submit(function, key, task, contents)
            sent.append((task, future))
            waiting.append(sum(not each.done() for _, each in sent))
            return future

    with Recording(1) as executor:
        stats = count(ROWS, executor=executor, jobs=1)
    assert stats.all.figures[0].distribution.tokens == sum(expected())
    assert sum(task is not None for task, _ in sent) == 1 and max(waiting) <= 4 < len(sent)


@pytest.mark.parametrize("jobs", [1, 2])
def test_exports_are_the_same_in_every_language(tmp_path, small_batches, jobs):
    """The first batch is counted here, and with two jobs the others in other processes."""
    reference = tokenizers.Tokenizer(tokenizers.models.WordLevel({"a": 0}, unk_token="<none>"))
    reference.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer, rows = explorer.load(reference), ["a " * 20, "a cannot"] * 200

    def counted(language, **options):
        with in_language(language):
            return count_rows(RowStream.of(rows), [tokenizer], Options(jobs=jobs, **options))

    exported = set()
    for language in ("en", "ja", "zh_Hans"):
        stats = counted(language, rows_file=tmp_path / "rows.csv")
        with in_language(language):
            exported.add(((tmp_path / "rows.csv").read_text(), as_csv(stats), as_json(stats)))
    ((per_row, _table, _records),) = exported
    reasons = {line[-1] for line in csv.reader(per_row.splitlines()[2::2])}
    assert len(reasons) == 1 and reasons != {""}
    on_screen = {reason for _row, reason in counted("ja").failures[0]}
    assert len(on_screen) == 1 and on_screen != reasons
