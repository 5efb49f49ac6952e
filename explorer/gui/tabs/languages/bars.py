"""A bar for each language: its floor, its premium and its ceiling."""

from explorer.analysis.languages.metrics import CEILING, FLOOR, PREMIUM, TOKENS, Metric
from explorer.analysis.languages.row import Row
from explorer.gui.widgets.bar import Bar, Layer
from explorer.gui.widgets.bar_chart import BarChart
from explorer.translation import _, join_list, ngettext

_BLUE = ("#6f97ea", "#4f7bdc")


class Bars(BarChart):
    """Where no text is parallel, the bars show the tokens of each text."""

    heading, footing, row_heights = 28, 20, (18, 48)

    def __init__(self) -> None:
        super().__init__(_("Tokens by language"))
        self.rows: list[Row] = []
        self.plain_legend = ""  # with one, as on a slide, bars are plain and none is chosen

    def show_rows(self, rows: list[Row], language: str | None) -> None:
        parallel = any(row.premium is not None for row in rows)
        main, layers = PREMIUM if parallel else TOKENS, _layers(rows, parallel)
        if self.plain_legend:
            layers, language = [(main, Layer(self.plain_legend, "", *_BLUE))], None
        self.rows, self.unit = rows, "×" if parallel else ""
        self.legend = [layer for metric, layer in reversed(layers)]
        bars = [
            Bar(
                row.language,
                row.label,
                main.of(row) or 0,
                main.text(row),
                tuple((layer, metric.of(row) or 0) for metric, layer in layers),
                summary(row),
                join_list(row.flag_labels(without="" if parallel else "not-parallel")),
            )
            for row in rows
        ]
        self.show_bars(bars, language)


def _layers(rows: list[Row], parallel: bool) -> list[tuple[Metric, Layer]]:
    """From the back to the front."""

    def layer(metric: Metric, legend: str, light: str, dark: str) -> tuple[Metric, Layer]:
        return metric, Layer(legend, f"{metric.title}\n{metric.definition}", light, dark)

    if not parallel:
        return [
            layer(TOKENS, _("tokens in each text: the texts differ, so this is no ranking"), *_BLUE)
        ]
    ceiling = layer(CEILING, _("up to one token a byte"), "#dfe3ec", "#333949")
    if not any(row.floor for row in rows):
        return [ceiling, layer(PREMIUM, _("tokens"), *_BLUE)]
    floor = layer(FLOOR, _("floor: the split pattern allows no fewer"), "#21407f", "#bcd1ff")
    return [ceiling, layer(PREMIUM, _("what more merges could save"), *_BLUE), floor]


def summary(row: Row) -> str:
    figures = (f"{m.title} {m.text(row)}" for m in (PREMIUM, FLOOR, CEILING) if m.of(row))
    total = ngettext(
        "{language} ({code}), {count:,} token", "{language} ({code}), {count:,} tokens", row.tokens
    ).format(language=row.label, code=row.language, count=row.tokens)
    lines = (total, " · ".join(figures))
    return "\n".join(filter(None, (*lines, *row.flags.values())))
