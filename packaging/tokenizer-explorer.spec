# PyInstaller's recipe. packaging/freeze.py runs it against an installed wheel, because PyInstaller
# cannot follow an editable install. The macOS part is untested.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage

import explorer

package = Path(explorer.__file__).parent
icon = str(Path(workpath, "icon.png"))  # PyInstaller converts it to .ico or .icns
Path(workpath).mkdir(parents=True, exist_ok=True)
QImage(str(package / "resources" / "icons" / "tokenizer-explorer.svg")).save(icon)

analysis = Analysis(
    [str(package / "__main__.py")],
    # Commands and tabs are imported by name or on first use; pyqtgraph needs Qt's OpenGL modules.
    hiddenimports=[*collect_submodules("explorer"), "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"],
    # The metadata has each package's licence, and tells huggingface_hub which ones are there.
    datas=[*collect_data_files("explorer"), *copy_metadata("tokenizer-explorer", recursive=True)],
    excludes=["tkinter", "pyqtgraph.examples", "pyqtgraph.opengl"],
)
archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
    )
    # A macOS bundle starts the first of them.
    for name, console in (("tokenizer-explorer-window", False), ("tokenizer-explorer", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="tokenizer-explorer")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Tokenizer Explorer.app",
        icon=icon,
        bundle_identifier="app.tokenizer-explorer.explorer",
        version=explorer.__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "LSBackgroundOnly": False,
            # "Alternate" lists us under Open With, and takes no file from its usual program.
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate", **kind}
                for kind in (
                    {"CFBundleTypeName": "Text", "LSItemContentTypes": ["public.text"]},
                    {"CFBundleTypeName": "Folder", "LSItemContentTypes": ["public.folder"]},
                    {
                        "CFBundleTypeName": "Vocabulary or data set",
                        "CFBundleTypeExtensions": (
                            "model tiktoken gguf jsonl parquet arrow xlsx po tmx".split()
                        ),
                    },
                )
            ],
        },
    )
