"""Language names follow the window's language, but stay English where they identify."""

import gettext

import pytest

import explorer
from explorer import translation
from explorer.analysis.languages import export, names
from explorer.analysis.languages.diagnosis import diagnosis, headline
from explorer.analysis.languages.measure import LanguageMeter
from explorer.corpus.parallel_sources import open_parallel


@pytest.fixture
def japanese(monkeypatch):
    monkeypatch.setattr(translation, "_chosen", "ja")
    monkeypatch.setattr(translation, "_catalogue", lambda language: gettext.NullTranslations())


def hindi_row():
    text = open_parallel(None)
    meter = LanguageMeter(explorer.load("starter"), text, names.reference_among(text.languages))
    return meter.measure(names.find(text.languages, "Hindi"))


def test_a_language_is_found_by_its_code_and_by_either_name(japanese):
    codes = ["eng_Latn", "hin_Deva"]
    assert {names.find(codes, each) for each in ("hi", "Hindi", "ヒンディー語")} == {"hin_Deva"}


def test_a_row_is_shown_in_japanese_and_identified_in_english(japanese):
    row = hindi_row()
    assert (row.name, row.label) == ("Hindi", "ヒンディー語")
    assert "英語" in headline(row)
    assert "Hindi" not in diagnosis(row)


def test_exports_do_not_change_with_the_language(request):
    english = export.as_json([[hindi_row()]])
    request.getfixturevalue("japanese")
    assert export.as_json([[hindi_row()]]) == english
