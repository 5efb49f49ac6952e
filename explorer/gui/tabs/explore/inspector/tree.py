"""The merge tree, at any moment of its replay."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPen

from explorer.analysis.explain.merge_tree import MergeTree, Node
from explorer.gui.tabs.explore.inspector.picture import Picture, paint_token
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.han_font import han_font, han_forms
from explorer.gui.widgets.tiled_text.line import PlacedBracket
from explorer.gui.widgets.tiled_text.painting import paint_bracket
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

TILE, LEVEL, CHARACTERS = 23, 41, 28
NARROWEST, GAP = 25, 3


class TreePicture(Picture):
    """`time` counts merges: at 1.5 the first is done and the second is half way."""

    def __init__(self, tree: MergeTree, tokens: Tokens, selected: int | None = None) -> None:
        self.tree, self.selected, self._tokens = tree, selected, tokens
        self.time = float(len(tree.merges))
        self._style = TileStyle(14, han=han_forms(tokens.document.data))
        self._font = han_font(mono_font(13), self._style.han)
        metrics = QFontMetricsF(self._font)
        needs = [metrics.horizontalAdvance(node.text) + 10 for node in tree.nodes]
        self._edges = [1.0, *(1 + x for x in accumulate(self._leaf_widths(needs)))]
        self._top = CHARACTERS if tree.characters else 1
        self.tiles = [self._tile(node, need) for node, need in zip(tree.nodes, needs, strict=True)]
        foot = max((tile.bottom() for tile in self.tiles), default=0) + 12
        self.boxes = {
            each.index: self._across(each.start, each.end, foot, TILE)
            for each in tree.outcomes
            if each.index < len(tokens)
        }
        self.size = QSizeF(self._edges[-1] + 1, foot + TILE + 1)
        self._parents = {part: n for n, node in enumerate(tree.nodes) for part in node.parts}
        self._outcomes = {(each.start, each.end): each.index for each in tree.outcomes}

    def _leaf_widths(self, needs: list[float]) -> list[float]:
        """Wide enough for every label and id that stands under the leaf."""
        widths, digit = [float(NARROWEST)] * self.tree.leaf_count, 7.0
        spans = [(node.leaves, need) for node, need in zip(self.tree.nodes, needs, strict=True)]
        for each in self.tree.outcomes:
            leaves = range(int(each.start), max(int(each.start) + 1, round(each.end)))
            if each.start < each.end:
                share = len(leaves) / (each.end - each.start)
                spans.append((leaves, share * (digit * len(str(each.id)) + 6)))
        for leaves, need in spans:
            lack = need + GAP - sum(widths[leaves.start : leaves.stop])
            for leaf in leaves if lack > 0 else ():
                widths[leaf] += lack / len(leaves)
        return widths

    def _across(self, start: float, end: float, y: float, height: float) -> QRectF:
        def x(leaf: float) -> float:
            whole = min(int(leaf), len(self._edges) - 2)
            return self._edges[whole] + (leaf - whole) * (
                self._edges[whole + 1] - self._edges[whole]
            )

        return QRectF(x(start) + GAP / 2, y, x(end) - x(start) - GAP, height)

    def _tile(self, node: Node, need: float) -> QRectF:
        room = self._across(
            node.leaves.start, node.leaves.stop, self._top + node.depth * LEVEL, TILE
        )
        slack = max(0, room.width() - max(need + 6, 44)) / 2 if node.parts else 0
        return room.adjusted(slack, 0, -slack, 0)

    def _draw(self, painter: QPainter, exposed: QRectF) -> None:
        tree = self.tree
        made, moving = tree.leaf_count + int(self.time), self.time % 1
        finished = made == len(tree.nodes)
        for text, leaves in tree.characters:
            box = self._across(leaves.start, leaves.stop, 0, CHARACTERS)
            if box.intersects(exposed):
                paint_bracket(painter, PlacedBracket(0, text, box, ""), self._style)
        in_view = [
            n
            for n, node in enumerate(tree.nodes)
            if self._edges[node.leaves.start] < exposed.right()
            and self._edges[node.leaves.stop] > exposed.left()
        ]
        newest = None if finished or not self.time else made - (not moving)
        for n in in_view:
            if tree.nodes[n].parts and n < made + bool(moving):
                self._draw_fork(painter, n, n == newest)
        if finished:
            self._draw_outcomes(painter, exposed, in_view)
        painter.setFont(self._font)
        for n in in_view:
            if n < made:
                self._draw_node(painter, n, made, n == newest)
        if moving:
            self._draw_meeting(painter, made, moving)

    def _draw_fork(self, painter: QPainter, n: int, newest: bool) -> None:
        node, tile, colors = self.tree.nodes[n], self.tiles[n], theme.colors
        number, font = f"{node.merge:,}", ui_font(10, bold=newest)
        half = QFontMetricsF(font).horizontalAdvance(number) / 2 + 2
        x, y = tile.center().x(), tile.top() - 7
        path = QPainterPath()
        for part, side in zip(node.parts, (-1, 1), strict=True):
            start = self.tiles[part]
            path.moveTo(start.center().x(), start.bottom())
            reach = side * (start.center().x() - x) - half
            if reach <= 0:  # the part stands right above the number
                path.lineTo(start.center().x(), y - 6)
                continue
            bend = min(6, reach)
            path.lineTo(start.center().x(), y - bend)
            path.quadTo(start.center().x(), y, start.center().x() - side * bend, y)
            path.lineTo(x + side * half, y)
        painter.strokePath(
            path, QPen(colors.accent if newest else colors.muted, 1.6 if newest else 1)
        )
        painter.setFont(font)
        paint_text(painter, QRectF(x - half, y - 7, 2 * half, 14), number, colors.accent)

    def _draw_node(self, painter: QPainter, n: int, made: int, newest: bool) -> None:
        node, tile, colors = self.tree.nodes[n], self.tiles[n], theme.colors
        standing = self._parents.get(n, made) >= made
        index = self._outcomes.get((node.leaves.start, node.leaves.stop))
        if made < len(self.tree.nodes):
            paint_tile(painter, tile, fill=colors.accent_soft if standing else None)
            if standing:
                paint_outline(painter, tile, width=2 if newest else 1)
        elif standing and index is not None and index in self.boxes:
            paint_token(painter, tile, self._tokens, index)
        else:
            paint_tile(painter, tile)
        faded = not standing and made < len(self.tree.nodes)
        paint_text(painter, tile, node.text, colors.muted if faded else colors.text)

    def _draw_meeting(self, painter: QPainter, n: int, progress: float) -> None:
        """Draw the two parts of a merge on their way to the halves of their new tile."""
        node, goal = self.tree.nodes[n], self.tiles[n]
        eased = progress * progress * (3 - 2 * progress)
        sizes = [len(self.tree.nodes[part].text) + 1 for part in node.parts]
        split = goal.left() + goal.width() * sizes[0] / sum(sizes)
        for part, (left, right) in zip(
            node.parts, ((goal.left(), split), (split, goal.right())), strict=True
        ):
            start = self.tiles[part]
            box = QRectF(
                start.topLeft() * (1 - eased) + QPointF(left, goal.top()) * eased,
                start.bottomRight() * (1 - eased) + QPointF(right, goal.bottom()) * eased,
            )
            paint_tile(painter, box, self.tree.nodes[part].text, theme.colors.accent_soft)
            paint_outline(painter, box)

    def _draw_outcomes(self, painter: QPainter, exposed: QRectF, in_view: list[int]) -> None:
        foot, colors = self.size.height() - TILE - 1, theme.colors
        painter.setPen(QPen(colors.muted, 1, Qt.PenStyle.DotLine))
        for n in in_view:
            if n not in self._parents and not self.tree.whole:
                x = self.tiles[n].center().x()
                painter.drawLine(QPointF(x, self.tiles[n].bottom()), QPointF(x, foot))
        painter.setFont(mono_font(11, bold=True))
        for each in self.tree.outcomes:
            if (box := self.boxes.get(each.index)) and box.intersects(exposed):
                paint_token(painter, box, self._tokens, each.index)
                paint_text(painter, box, str(each.id), colors.text)
                if each.index == self.selected:
                    paint_outline(painter, box)
