"""Two figures to point at, for the site. Each carries Bokeh's script, so nothing is fetched."""

import html
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.embed import components
from bokeh.events import DoubleTap, MouseMove, Press, Tap
from bokeh.layouts import column
from bokeh.models import ColumnDataSource, CustomJS, LinearColorMapper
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
# Bokeh's own hover ignores a finger, and its tap takes any mark that is hit exactly. This takes
# the nearest on the screen, as `row`, and marks it.
CHOOSE = """
const view = Bokeh.index.find_one(cb_obj.origin);
const {x_scale, y_scale} = view.frame;
const [xs, ys] = [x_scale.v_compute(marks.data.x), y_scale.v_compute(marks.data.y)];
const distances = Array.from(xs, (x, i) => Math.hypot(x - cb_obj.sx, ys[i] - cb_obj.sy));
const row = distances.indexOf(Math.min(...distances));
chosen.data = {x: [marks.data.x[row]], y: [marks.data.y[row]]};
"""
SHOW_SERIES = """
const y = Array.from(marks.data.series[row]);
trace.data = {x: y.map((_, i) => i * marks.data.stride[row]), y};
line.line_color = marks.data.colour[row];
title.text = marks.data.caption[row];
"""
SHOW_MEANING = """
const reading = view.el.closest(".explorer").querySelector(".reading");
reading.innerHTML = marks.data.reading[row];
reading.hidden = false;
"""
# The heat map is taller than a phone, so its reading stays at the foot of the window.
READING = (
    '<div class="reading" role="status" hidden style="position: sticky; bottom: 0; '
    'min-height: 6em; padding: 0.5em; font-size: 14px; background: #eee; color: #222"></div>'
)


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
    scatter.scatter("x", "y", source=points, color="colour", legend_field="name", size=7, alpha=0.6)
    ring = scatter.scatter([], [], size=16, fill_color=None, line_color=INK, line_width=2)
    scatter.add_layout(scatter.legend[0], "above")
    scatter.legend[0].update(ncols=min(len(shown), 4), border_line_color=None)
    trace = ColumnDataSource({"x": [], "y": []})
    detail = _panel(
        "series",
        190,
        title="Choose a dot to see its series",
        x_axis_label="Time step",
        y_axis_label="First channel" if len(series[0]) > 1 else None,
    )
    line = detail.line("x", "y", source=trace, line_width=2).glyph
    _on_choice(scatter, points, ring, SHOW_SERIES, trace=trace, line=line, title=detail.title)
    return column(scatter, detail, sizing_mode="stretch_width")


def loadings_explorer(pca: Components) -> Any:
    """Return the loadings as a heat map that explains the feature under the pointer."""
    table = shown_loadings(pca)
    cells = (
        table.rename_axis("column").reset_index().melt("column", var_name="x", value_name="loading")
    )
    cells["y"] = cells["column"].map(lambda name: _literal(describe(name).title))
    cells["reading"] = [
        f"<b>{html.escape(describe(name).title)}</b> on {component}: {loading:+.2f}<br>"
        + html.escape(describe(name).meaning)
        for name, component, loading in cells[["column", "x", "loading"]].to_numpy()
    ]
    heat = _panel(
        "loadings",
        40 + 13 * len(table),
        x_range=list(table.columns),
        y_range=list(cells["y"].unique()[::-1]),
        x_axis_location="above",
    )
    limit = cells["loading"].abs().max()
    colours = LinearColorMapper(palette=PRGn11[::-1], low=-limit, high=limit)
    marks = ColumnDataSource(cells[["x", "y", "loading", "reading"]])
    fill = {"field": "loading", "transform": colours}
    heat.rect("x", "y", 1, 1, source=marks, line_color="white", fill_color=fill)
    outline = heat.rect([], [], 1, 1, fill_color=None, line_color=INK, line_width=2)
    heat.axis.major_label_text_font_size = "10px"
    heat.axis.axis_line_color = heat.axis.major_tick_line_color = None
    heat.xaxis.major_label_orientation = "vertical"
    _on_choice(heat, marks, outline, SHOW_MEANING)
    return heat


def embed(layout: Any, description: str, *, with_library: bool = False) -> HTML | Markdown:
    """Return a figure as HTML. The first on a page needs `with_library`."""
    script, element = components(layout)
    library = (
        Resources(mode="inline", components=["bokeh"], log_level="warn").render_js()
        if with_library
        else ""
    )
    frame = (
        f'<div class="explorer" role="group" aria-label="{description}">{element}{READING}</div>'
    )
    if "QUARTO_PROJECT_ROOT" in os.environ:
        # Given HTML output, Quarto would load jQuery and RequireJS from another host.
        return Markdown(f"```{{=html}}\n{library}{frame}{script}\n```")
    return HTML(library + frame + script)


def _panel(name: str, height: int, **options: Any) -> Any:
    options |= {"sizing_mode": "stretch_width", "tools": "", "toolbar_location": None}
    panel = figure(name=name, height=height, **options)
    panel.grid.visible = False
    return panel


def _on_choice(panel: Any, marks: ColumnDataSource, marker: Any, code: str, **names: Any) -> None:
    """Move `marker` to the mark that is pointed at or tapped, and run `code` for its row."""
    marker.data_source.name = f"chosen in {panel.name}"
    names |= {"marks": marks, "chosen": marker.data_source}
    callback = CustomJS(args=names, code=CHOOSE + code)
    for event in (MouseMove, Tap, DoubleTap, Press):  # A quick or a slow tap has its own name.
        panel.js_on_event(event, callback)


def _literal(text: str) -> str:
    """Keep Bokeh from reading a name as TeX, by splitting the marks that would open it."""
    return text.replace("$", "$\u200b").replace("\\", "\\\u200b")
