"""The lecture in each of the window's languages."""

from dataclasses import replace
from functools import cache

import pytest

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.tours.captions import MISSING, CaptionContext, placeholders
from explorer.tours.tour import Published, Toy, built_in
from explorer.tours.tour_file import VIEWS, read_tour
from explorer.training.trainer import train
from explorer.translation import ENGLISH, in_language, languages
from explorer.vocabularies import sources

OTHERS = [each for each in languages() if each != ENGLISH]

# The cuts that the remarks speak of, by tour and step.
CUTS = {
    "ja": {
        (2, 2): "her <unk>", (2, 3): "<unk>", (2, 6): "学生 です", (2, 7): "北海道 の 図書館",
        (3, 2): "こん に ち は あ り", (3, 3): "こ ん に ち は あり", (3, 5): "ありが と",
        (3, 9): "あ そ び ました", (3, 10): "あそび ました", (4, 2): "私は <unk> です",
        (4, 3): "私は E7 8C AB です", (6, 1): "こんにちは !", (6, 6): "こんにちは! ↵ こんにちは ?",
        (7, 10): "東京 都", (7, 11): "へ行 って", (7, 12): "へ 行って", (7, 13): "日本語 で 見る",
        (7, 14): "学生で す", (8, 3): "E6 97 A5 E6 9C AC", (9, 1): "E8 AA 9E",
    },
    "zh_Hans": {
        (2, 2): "her <unk>", (2, 3): "<unk>", (2, 6): "我们 喜欢 学习 中文", (2, 7): "在 图书馆",
        (3, 2): "图书 馆 人 工", (3, 3): "图 书 馆 人工", (3, 5): "人工智 能",
        (3, 9): "计 算 机 工程师", (3, 10): "计算机 工程师", (4, 2): "喜欢 <unk>",
        (4, 3): "喜欢 E7 8C AB", (6, 1): "你好 !", (6, 6): "你好! ↵ 你好 ?", (7, 10): "大学 生活",
        (7, 11): "中 学生 活", (7, 12): "中 学 生活", (7, 13): "和 同学", (7, 14): "历 史",
        (8, 3): "E4 B8 AD E6 96 87", (9, 1): "E4 BD A0",
    },
}  # fmt: skip


def lecture(language):
    with in_language(language):
        return [read_tour(path) for path in built_in()]


@cache
def trained(text, settings):
    return train(Corpus("toy", texts=(text,)), settings)


def tokenizer_of(tour, step):
    toy = tour.vocabularies.get(step.vocabulary)
    if isinstance(toy, Published):
        toy = tour.vocabularies.get(toy.otherwise)
    if not isinstance(toy, Toy):
        return sources.load(sources.STARTER)
    run = trained(samples.corpus(toy.sample).text if toy.sample else toy.corpus, toy.settings)
    return run.tokenizer(min(step.merge, run.steps) if step.view == "train" else run.steps)


def test_a_language_without_tours_gets_the_english_ones():
    with in_language("ko"):
        paths = built_in()
    assert paths == built_in() and len(paths) == 10


@pytest.mark.parametrize("language", OTHERS)
def test_each_language_has_the_same_tours_steps_and_figures(language):
    def outline(tour):
        steps = [
            (step.view, step.compare, len(step.points), set(placeholders(step.caption)))
            for step in tour.steps
        ]
        return tour.path.name, steps

    tours = lecture(language)
    assert list(map(outline, tours)) == list(map(outline, lecture(ENGLISH)))
    for tour in tours:
        assert tour.language == language and "model-written" in tour.path.read_text("utf-8")


@pytest.mark.parametrize("language", OTHERS)
def test_captions_fill_and_remarks_are_true(language):
    for number, tour in enumerate(lecture(language), 1):
        for place, step in enumerate(tour.steps, 1):
            given = {
                f"{name}:{argument}".rstrip(":"): "0"
                for name, argument in placeholders(step.with_remark)
                if name in VIEWS[step.view]
            }
            named = [
                name for figure, name in placeholders(step.caption) if figure == "tokens" and name
            ]
            others = {name: tokenizer_of(tour, replace(step, vocabulary=name)) for name in named}
            context = CaptionContext(tokenizer_of(tour, step), step.text, others, given)
            with in_language(language):
                assert MISSING not in context.fill(step.with_remark)
            cut = context.fill("{pieces}").replace("[", "").replace("]", "")
            assert CUTS[language].get((number, place), "") in cut, (number, place)


@pytest.mark.parametrize("language", languages())
def test_each_tour_asks_a_question_that_a_worksheet_leaves_open(language):
    for tour in lecture(language):
        places = [place for place, step in enumerate(tour.steps) if step.asking]
        assert 1 <= len(places) <= 2
        assert all(tour.steps[place + 1].question == tour.steps[place].title for place in places)
        worksheet = tour.on_paper(answers=False).steps
        assert len(worksheet) == len(tour.steps) - len(places)
        assert not any(step.question or step.cue for step in worksheet)


@pytest.mark.parametrize("language", languages())
def test_unigram_is_pruned_over_several_rounds_at_a_visible_cost(language):
    tour = lecture(language)[6]
    toy, last = tour.vocabularies["pruned"], tour.steps[7].merge
    run = trained(samples.corpus(toy.sample).text, toy.settings)
    assert run.steps == last >= 3
    assert run.lengths[0] * 1.1 < run.lengths[2] < run.lengths[last]
