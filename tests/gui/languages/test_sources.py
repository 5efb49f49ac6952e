import io
import tarfile

import pytest
from PySide6.QtWidgets import QMessageBox

import explorer
from explorer.corpus.dataset import DataSet
from explorer.corpus.parallel_sources import open_parallel
from explorer.errors import ExplorerError
from explorer.gui.tabs.languages import flores
from explorer.progress import Cancelled, watching
from tests.gui.giving_data import drop, write_workbook

MEMBERS = {
    "README": "About the data",
    "metadata_dev.tsv": "URL\tdomain",
    "devtest/hin_Deva.devtest": "नाव आई\n",
    "dev/hin_Deva.dev": "नमस्ते\nधन्यवाद\n",
    "dev/eng_Latn.dev": "Hello\nThank you\n",
    "devtest/eng_Latn.devtest": "The boat came\n",
}


def archive():
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as tar:
        for name, text in MEMBERS.items():
            member = tarfile.TarInfo(f"./flores200_dataset/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return out.getvalue()


@pytest.fixture
def tab(window, settle, tmp_path):
    window.state.vocabularies.use(explorer.load("starter"))
    (tmp_path / "a.csv").write_text("en,de\nYes,Ja\n")
    tab = window.show_tab("languages")
    drop(tab, tmp_path / "a.csv")
    settle(window.state)
    return tab


@pytest.fixture
def served(server, monkeypatch):
    monkeypatch.setattr(flores, "URL", f"{server.url}/flores.tar.gz")
    return server


def test_an_archive_is_read_once(tmp_path):
    path = tmp_path / "flores.tgz"
    path.write_bytes(archive())
    languages = open_parallel(DataSet((path,))).languages
    path.write_bytes(archive()[:-60])
    assert list(languages) == ["eng_Latn", "hin_Deva"]
    assert languages["hin_Deva"].read() == ["नमस्ते", "धन्यवाद", "नाव आई"]
    with pytest.raises(ExplorerError, match="cannot be read as tar"):
        open_parallel(DataSet((path,)))


def test_flores_is_offered_downloaded_and_kept(tab, window, settle, served):
    served.serve("/flores.tar.gz", body := archive())
    flores.offer(tab, tab.overview.toolbar.download_flores)
    box = tab.findChild(QMessageBox)
    assert "NLLB Team" in box.informativeText() and "CC BY-SA 4.0" in box.informativeText()
    assert not served.requests
    box.defaultButton().click()
    settle(window.state)
    assert tab.session.rows(tab.session.focus)["hin_Deva"].lines == 3
    assert "CC BY-SA 4.0" in tab.session.text.notes[0]
    assert flores.fetch().read_bytes() == body and len(served.requests) == 1


@pytest.mark.parametrize("how", [{"body": archive(), "fault": "cut"}, {"body": b"<html>"}])
def test_a_failed_download_keeps_nothing(served, how):
    served.serve("/flores.tar.gz", **how)
    with pytest.raises(ExplorerError, match="FLORES-200"):
        flores.fetch()
    assert not flores.kept_path().exists()


def test_the_download_shows_progress_and_can_be_cancelled(served):
    def cancel_halfway(progress):
        if progress and 0 < progress.done < progress.total:
            raise Cancelled

    served.serve("/flores.tar.gz", archive(), fault="stall")
    with pytest.raises(Cancelled), watching(cancel_halfway):
        flores.fetch()
    assert not flores.kept_path().exists()


def test_a_log_goes_to_data(tab, window, settle, tmp_path):
    path, opened = tmp_path / "log.csv", []
    path.write_text("customer,language,message\nAda,en,Where is my refund?\n")
    window.state.data_opened.connect(opened.append)
    drop(tab, path)
    settle(window.state)
    assert opened == [[path]] and tab.session.text.name == "a.csv"


def test_a_chosen_sheet_is_measured_and_stored(tab, window, settle, tmp_path):
    large, small = [["en", "fr"], *[["Yes", "Oui"]] * 3], [["en", "de"], ["Yes", "Ja"]]
    write_workbook(path := tmp_path / "a.xlsx", French=large, German=small)
    tab.chooser.use(DataSet((path,), sheet="German"))
    settle(window.state)
    tab.session.set_reference("de")
    stored = window.state.settings.snapshot()["languages/text"]
    for value, languages in ([str(path), "", "fr"], ["en", "fr"]), (stored, ["en", "de"]):
        window.state.settings.load({"languages/text": value})
        settle(window.state)
        assert list(tab.session.text.languages) == languages
        assert tab.session.reference == languages[1]


def test_text_that_is_not_parallel_is_not_ranked(tab, window, settle):
    tab.chooser.use(None)
    settle(window.state)
    tab.session.set_parallel(False)
    settle(window.state)
    tab.overview.refresh()
    names = [row.name for row in tab.overview.bars.rows]
    assert len(names) > 20 and names == sorted(names)
