import runpy
from pathlib import Path

installer = runpy.run_path(str(Path(__file__).parents[1] / "packaging" / "installer.py"))


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/b/$1.dll").touch()
    (tmp_path / "a.exe").touch()
    assert "".join(installer["deletions"](tmp_path)).splitlines() == [
        r'Delete "$INSTDIR\a.exe"',
        r'Delete "$INSTDIR\a\b\$$1.dll"',
        r'RMDir "$INSTDIR\a\b"',
        r'RMDir "$INSTDIR\a"',
    ]
