"""Two figures to point at, for the site. Each carries Bokeh's script, so nothing is fetched."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.embed import components
from bokeh.layouts import column
from bokeh.models import ColumnDataSource, CustomJS, HoverTool, LinearColorMapper, TapTool
from bokeh.palettes import PRGn11
from bokeh.plotting import figure
from bokeh.resources import Resources
from IPython.display import HTML

from helpers.features.glossary import describe
from helpers.models.loadings import Components
from helpers.plots.components import shown_loadings
from helpers.plots.style import INK, SHOWN_CLASSES, class_colour, short
from helpers.prose import Markdown

MOST_SERIES, MOST_POINTS = 600, 200  # to keep the page small
MEANING = """<div style="max-width: 200px; color: #222">
<b>@feature</b> on @component: @loading{+0.00}<br>@meaning</div>"""
SHOW_SERIES = """
const row = cb_data.index ? cb_data.index.indices.at(-1) : points.selected.indices.at(-1);
if (row === undefined) return;
const y = Array.from(points.data.series[row]);
trace.data = {x: y.map((_, i) => i * points.data.stride[row]), y};
line.line_color = points.data.colour[row];
title.text = points.data.caption[row];
"""


def series_explorer(
    pca: Components, series: np.ndarray, codes: np.ndarray, ids: np.ndarray, classes: Sequence[str]
) -> Any:
    """Return the component scatter, over a panel that shows the series under the pointer."""
    shown = range(len(classes[:SHOWN_CLASSES]))
    generator = np.random.default_rng(0)
    rows = np.concatenate(
        [
            generator.permutation(np.flatnonzero(codes == code))[: MOST_SERIES // len(shown)]
            for code in shown
        ]
    )
    strides = [-(-one.shape[1] // MOST_POINTS) for one in series[rows]]
    points = ColumnDataSource(
        {
            "x": pca.scores["PC1"].to_numpy()[rows],
            "y": pca.scores["PC2"].to_numpy()[rows],
            "colour": [class_colour(code) for code in codes[rows]],
            "name": [_literal(short(classes[code])) for code in codes[rows]],
            "caption": [
                _literal(f"Series {short(ids[row])}: {short(classes[codes[row]])}") for row in rows
            ],
            "series": [one[0, ::stride] for one, stride in zip(series[rows], strides, strict=True)],
            "stride": strides,
        }
    )
    scatter = _panel("scatter", 340, x_axis_label="PC1", y_axis_label="PC2")
    scatter.scatter(
        "x",
        "y",
        source=points,
        color="colour",
        legend_field="name",
        size=7,
        alpha=0.6,
        nonselection_alpha=0.6,
    )
    scatter.add_layout(scatter.legend[0], "above")
    scatter.legend[0].update(ncols=min(len(shown), 4), border_line_color=None)
    trace = ColumnDataSource({"x": [], "y": []})
    detail = _panel(
        "series", 190, title="Point at a dot to see its series", x_axis_label="Time step"
    )
    line = detail.line("x", "y", source=trace, line_width=2).glyph
    show = CustomJS(
        args={"points": points, "trace": trace, "line": line, "title": detail.title},
        code=SHOW_SERIES,
    )
    scatter.add_tools(HoverTool(tooltips=None, callback=show), TapTool(callback=show))
    return column(scatter, detail, sizing_mode="stretch_width")


def loadings_explorer(pca: Components) -> Any:
    """Return the loadings as a heat map that explains the feature under the pointer."""
    table = shown_loadings(pca)
    cells = (
        table.rename_axis("column")
        .reset_index()
        .melt("column", var_name="component", value_name="loading")
    )
    cells["feature"] = cells["column"].map(lambda name: _literal(describe(name).title))
    cells["meaning"] = cells["column"].map(lambda name: describe(name).meaning)
    heat = _panel(
        "loadings",
        40 + 13 * len(table),
        x_range=list(table.columns),
        y_range=list(cells["feature"].unique()[::-1]),
        x_axis_location="above",
    )
    limit = cells["loading"].abs().max()
    colours = LinearColorMapper(palette=PRGn11[::-1], low=-limit, high=limit)
    heat.rect(
        "component",
        "feature",
        1,
        1,
        source=cells,
        line_color="white",
        fill_color={"field": "loading", "transform": colours},
        hover_line_color=INK,
    )
    heat.axis.major_label_text_font_size = "10px"
    heat.axis.axis_line_color = heat.axis.major_tick_line_color = None
    heat.xaxis.major_label_orientation = "vertical"
    heat.add_tools(HoverTool(tooltips=MEANING, attachment="vertical"))
    return heat


def embed(layout: Any, description: str, *, with_library: bool = False) -> HTML | Markdown:
    """Return a figure as HTML. The first on a page needs `with_library`."""
    script, element = components(layout)
    library = (
        Resources(mode="inline", components=["bokeh"], log_level="warn").render_js()
        if with_library
        else ""
    )
    frame = f'<div class="explorer" role="img" aria-label="{description}">{element}</div>'
    if "QUARTO_PROJECT_ROOT" in os.environ:
        # Given HTML output, Quarto would load jQuery and RequireJS from another host.
        return Markdown(f"```{{=html}}\n{library}{frame}{script}\n```")
    return HTML(library + frame + script)


def _panel(name: str, height: int, **options: Any) -> Any:
    options |= {"sizing_mode": "stretch_width", "tools": "", "toolbar_location": None}
    panel = figure(name=name, height=height, **options)
    panel.grid.visible = False
    return panel


def _literal(text: str) -> str:
    """Keep Bokeh from reading a name as TeX, by splitting the marks that would open it."""
    return text.replace("$", "$\u200b").replace("\\", "\\\u200b")
