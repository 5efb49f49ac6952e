"""Ways in which a user gives data to a view, and takes it away."""

import zipfile

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QPushButton

KIND = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def drop(view, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(view, QDragEnterEvent(QPointF(), *how))
    QApplication.sendEvent(view, QDropEvent(QPointF(), *how))


def export(tab, *titles):
    """Walks down the menu of the tab's Export button."""
    menu = tab.findChild(QPushButton, "exportButton").menu()
    menu.aboutToShow.emit()
    for title in titles:
        entry = next(each for each in menu.actions() if title in each.text().replace("&", ""))
        menu = entry.menu()
    entry.trigger()


def write_workbook(path, **sheets):
    """Each sheet is a list of rows of texts."""
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    link = f'<Relationship Id="{{0}}" Type="{KIND}/{{1}}" Target="{{0}}.xml"/>'.format
    names = "".join(f'<sheet name="{name}" r:id="worksheets/{name}"/>' for name in sheets)
    links = "".join(link(f"worksheets/{name}", "worksheet") for name in sheets)
    parts = {
        "_rels/.rels": f"<Relationships>{link('xl/workbook', 'officeDocument')}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{KIND}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for name, rows in sheets.items():
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
