"""An explanation ends in the very ids that encode gives."""

import pytest

from explorer.engine.document import Document
from explorer.engine.models.merges import MergeTrace
from explorer.engine.models.paths import LatticeTrace
from explorer.engine.models.wordpiece import MatchTrace
from explorer.engine.trace import made_by, trace_pre_token
from explorer.engine.vocabulary import Kind
from tests.references import ALL, ours
from tests.texts import seeded_texts


def ids_from_steps(trace, model):
    match trace.steps:
        case MergeTrace(whole=True):
            return [model.ids[trace.text]]
        case MergeTrace(merges=merges):
            return [token[0] for token in trace.steps.after(len(merges))]
        case MatchTrace(matches):
            finished = matches and matches[-1][2] == len(trace.text)
            return [token[0] for token in matches] if finished else [model.unk_id]
        case LatticeTrace(paths=paths):
            ids = [model.unk_id if edge.token[0] < 0 else edge.token[0] for edge in paths[0]]
            return [
                id_ for n, id_ in enumerate(ids) if not n or {id_, ids[n - 1]} != {model.unk_id}
            ]


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in ALL])
def test_the_steps_end_in_the_encodings_ids(name):
    tokenizer = ours(name)
    document = Document.of(tokenizer, "".join(seeded_texts(5, 12)), add_special=True)
    added = {token.id for token in tokenizer.added_tokens}
    for index in document.encoding.opens.nonzero()[0].tolist():
        trace = trace_pre_token(document, index)
        assert list(trace.ids) == document.encoding.ids[trace.tokens.start : trace.tokens.stop]
        if trace.steps is None:
            assert trace.ids[0] in added or tokenizer.vocabulary.kind(trace.ids[0]) == Kind.UNKNOWN
        else:
            assert ids_from_steps(trace, tokenizer.model) == list(trace.ids), ascii(trace.text)


@pytest.mark.parametrize("name", ["gpt2/tokenizer.json", "r50k_base.tiktoken"])
def test_merges_are_counted_from_one(name):
    assert made_by(ours(name), 19526) == "merge 19,271"
    assert made_by(ours(name), 254) == "single byte"
    trace = trace_pre_token(Document.of(ours(name), "Hello 你好"), 2)
    assert trace.data == " 你好".encode()
    assert [merge.rank + 1 for merge in trace.steps.merges] == [19_271, 24_746]


def test_a_token_that_no_merge_reaches_is_said_to_be_so():
    llama = ours("llama3/tokenizer.model")
    document = Document.of(llama, " việc")
    assert trace_pre_token(document, 0).steps.whole
    assert made_by(llama, document.encoding.ids[0]) == "no merge reaches it"
    assert 128_000 - 256 - len(llama.model.reachable) == 588


def test_unigram_lists_the_next_best_paths():
    paths = trace_pre_token(Document.of(ours("t5-small/tokenizer.json"), "hello"), 0).steps.paths
    scores = [sum(edge.score for edge in path) for path in paths]
    assert len(set(paths)) == 5 and scores == sorted(scores, reverse=True)
