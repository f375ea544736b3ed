"""Charts of distributions over numbers, of likelihoods, and of an update."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.base import checks
from pycore.base.checks import Floats
from pycore.base.display import Output
from pycore.charts.chart import Chart
from pycore.charts.colors import check_color
from pycore.charts.marks import Area, Axis, Line, Mark, Panel, Points, Rects
from pycore.distributions.continuous import Continuous
from pycore.distributions.distribution import Distribution
from pycore.distributions.draws import Draws
from pycore.distributions.likelihoods import Likelihood
from pycore.distributions.regions import Interval, digits_to_tell_apart
from pycore.distributions.tabulated import Tabulated
from pycore.language import format_number, say
from pycore.views.summaries import answer

MOST_BARS = 120
MOST_DOTS = 30
CURVE_POINTS = 201
UNSEEN_TAIL = 0.0005
FARTHEST = 10  # In ranges between the quartiles. A heavy tail would squeeze the rest of the curve into a spike.
MOST_NAMED_ROWS = 40


def outputs(shown: Distribution) -> list[Output]:
    text: Output = {"kind": "text", "text": "\n".join([repr(shown), *shown.notes()])}
    return [text, *(shown.summary() if shown.batch_shape else shown.plot())._outputs_()]


def plot_distribution(shown: Distribution, label: str, title: str, mass: float | None, color: str) -> Chart:
    color = color or "blue"
    check_color(color)
    if shown.batch_shape:
        return _plot_members(shown, label, title, 0.9 if mass is None else mass, color)
    bulk = _bulk(shown)
    view = _view(bulk, shown.support)
    x, y = _outline(shown, view, [bulk])
    if isinstance(shown, Continuous):
        x, y = _with_walls(x, y, shown.support)
    bounds = None if mass is None else shown.interval(mass)
    if _has_bars(shown, x):
        marks = _bars(x, y, color, label, mass, bounds)
    else:
        marks = [*_shade(x, y, color, mass, bounds), *_curve(x, y, color, label)]
    summary = " ".join([_describe(shown, label), *_describe_interval(mass, bounds), *shown.notes()])
    return Chart(Panel(tuple(marks), _x_axis(shown), _y_axis(shown), title, summary))


def _plot_members(shown: Distribution, label: str, title: str, mass: float, color: str) -> Chart:
    """A row for each distribution, from the top: its median, on a bar across its interval."""
    names, rows = shown.member_names(), np.arange(math.prod(shown.batch_shape), dtype=float)
    low, high, median = np.array([*shown.interval(mass), shown.median()], dtype=float).reshape(3, -1)
    few, percent = len(rows) <= MOST_NAMED_ROWS, format_number(100.0 * mass)
    half = len(rows) / 150 + 0.02 if few else 0.4
    bars = Rects(
        low,
        high,
        rows - half,
        rows + half,
        color=color,
        label=say("distribution.intervals", percent=percent),
        opacity=0.45,
    )
    medians = Points(median, rows, radius=4 if few else 1.5, color=color, label=label or say("distribution.median"))
    y_axis = Axis("", (rows[-1] + 0.6, -0.6), dict(zip(rows.tolist(), names, strict=True)) if few else None)
    listed = [f"{names[at]}: {_interval_label(mass, (low[at], high[at]))}." for at in range(min(len(rows), 12))]
    return Chart(Panel((bars, medians), _x_axis(shown), y_axis, title, " ".join(listed)))


def plot_update(posterior: Distribution, title: str, mass: float | None) -> Chart:
    """The record has a Likelihood for a continuous prior, and else the weights that it gave to the prior's values."""
    assert posterior.record is not None
    posterior.require_single()
    prior, likelihood = posterior.record.prior, posterior.record.likelihood
    bulks = [_bulk(posterior), _bulk(prior)]
    if isinstance(likelihood, Likelihood):
        bulks.append(_likelihood_bulk(likelihood))
    view = _view(_frame(bulks), posterior.support)
    x, before = _outline(prior, view, bulks)
    _, after = _outline(posterior, view, bulks)
    if isinstance(posterior, Tabulated):
        values = posterior.hypotheses.rising
        scaled = _relative(likelihood.logs[posterior.hypotheses.order])
        scaled = (scaled / scaled.sum() / (posterior.spacing or 1))[np.searchsorted(values, x)]
    else:
        scaled = _with_unit_area(x, likelihood.log(x))
    bounds = None if mass is None else posterior.interval(mass)
    names = {role: say(f"distribution.{role}") for role in ("prior", "scaled_likelihood", "posterior")}
    if _has_bars(posterior, x):
        marks = [
            *_bars(x, after, "posterior", names["posterior"], mass, bounds),
            *_dotted_line(x, before, "prior", names["prior"]),
            *_dotted_line(x, scaled, "likelihood", names["scaled_likelihood"]),
        ]
    else:
        marks = [
            Line(x, before, color="prior", label=names["prior"]),
            Line(x, scaled, color="likelihood", label=names["scaled_likelihood"]),
            *_curve(x, after, "posterior", names["posterior"]),
            *_shade(x, after, "posterior", mass, bounds),
        ]
    sentences = [_describe(prior, names["prior"]), _describe_peak(x, scaled), _describe(posterior, names["posterior"])]
    summary = " ".join([*sentences, *_describe_interval(mass, bounds), *posterior.notes()])
    y_axis = _y_axis(posterior)
    tallest = max(np.nanmax(after, initial=0), scaled.max())
    if not _has_bars(posterior, x) and np.nanmax(before, initial=0) > 3 * tallest:
        y_axis = replace(y_axis, limits=(0, 3 * tallest))  # A prior's spike must not flatten the rest.
    return Chart(Panel(tuple(marks), _x_axis(posterior), y_axis, title, summary))


def plot_likelihood(likelihood: Likelihood, over: Distribution | ArrayLike | None, label: str, title: str) -> Chart:
    bulk = _likelihood_bulk(likelihood)
    if isinstance(over, Distribution) and over.is_discrete:
        x = over.masses()[0].astype(float)
    elif isinstance(over, Distribution):
        x = _points(_view(_bulk(over), over.support), [bulk])
    else:
        x = _points(_view(bulk, likelihood.support), [bulk]) if over is None else np.sort(checks.sequence(over, "over"))
    checks.count(len(x), "len(over)", least=1)
    logs = likelihood.log(x)

    def panel(y: Floats, name: str, y_label: str) -> Panel:
        marks = _dotted_line(x, y, "likelihood", name)
        return Panel(tuple(marks), _x_axis(likelihood), Axis(y_label), title, _describe_peak(x, _relative(logs)))

    if abs(logs.max()) < 230:
        plain = panel(np.exp(logs), label, say("distribution.likelihood"))
    else:
        plain = panel(_relative(logs), label, say("distribution.relative_likelihood"))
    # Laid over a density, the likelihood takes that scale and says so.
    name = say("distribution.scaled", label=label) if label else say("distribution.scaled_likelihood")
    return Chart(replace(plain, rescaled=(panel(_with_unit_area(x, logs), name, say("chart.density")),)))


def _bulk(shown: Distribution) -> Interval:
    low, high = map(float, shown.interval(1 - 2 * UNSEEN_TAIL))
    if not shown.is_discrete:
        if isinstance(shown, Draws) or not all(map(math.isfinite, shown.support)):
            first, third = shown.interval(0.5)
            reach = FARTHEST * (third - first) or math.inf
            low, high = max(low, first - reach), min(high, third + reach)
        return (low, high) if high > low else (low, low + max(shown.sd(), math.ulp(low)))
    margin = 3 * (shown.spacing or 0)
    return low - margin, high + margin


def _likelihood_bulk(likelihood: Likelihood) -> Interval:
    peak, error = likelihood.peak()
    return max(peak - 4 * error, likelihood.support[0]), min(peak + 4 * error, likelihood.support[1])


def _frame(bulks: list[Interval]) -> Interval:
    """All of the posterior and the likelihood, and as much of a vague prior as leaves them readable."""
    posterior, (prior_low, prior_high), *likelihood = bulks
    low, high = min(end for end, _ in [posterior, *likelihood]), max(end for _, end in [posterior, *likelihood])
    reach = 4 * (high - low) or math.inf
    return min(low, max(prior_low, low - reach)), max(high, min(prior_high, high + reach))


def _view(bulk: Interval, support: Interval) -> Interval:
    """The whole support, which keeps the axis still under a slider, unless the bulk would be a mere spike in it."""
    (low, high), (first, last) = bulk, map(float, support)
    width = high - low
    if width >= (last - first) / 20:
        return first, last
    return first if low - first < width / 2 else low, last if last - high < width / 2 else high


def _points(view: Interval, bulks: list[Interval]) -> Floats:
    """Even steps across the view, and finer ones wherever a narrow curve has its bulk."""
    narrow = [bulk for bulk in bulks if bulk[1] - bulk[0] < (view[1] - view[0]) / 3]
    x = np.sort(np.concatenate([np.linspace(*view, CURVE_POINTS), *(np.linspace(*bulk, 81) for bulk in narrow)]))
    return x[(x >= view[0]) & (x <= view[1]) & (np.diff(x, prepend=-np.inf) > 0)]


def _outline(shown: Distribution, view: Interval, bulks: list[Interval]) -> tuple[Floats, Floats]:
    """Positions and heights. An infinite density becomes a gap."""
    if not shown.is_discrete:
        x = _points(view, bulks)
        y = shown.pdf(x)  # type: ignore[attr-defined]
        for pole in x[np.isinf(y)].tolist():  # A point a hair from it would tower over the whole curve.
            low, high = _bulk(shown)
            y[np.abs(x - pole) < min(high - low, view[1] - view[0]) / (2 * CURVE_POINTS)] = np.inf
        return x, np.where(np.isfinite(y), y, np.nan)
    values, masses = shown.masses()
    x = values.astype(float, copy=False)
    seen = slice(None) if len(x) <= MOST_DOTS else slice(x.searchsorted(view[0]), x.searchsorted(view[1], "right"))
    return x[seen], masses[seen] / (shown.spacing or 1)


def _with_walls(x: Floats, y: Floats, support: Interval) -> tuple[Floats, Floats]:
    """A density that stops short, as Uniform(0.6, 0.8) does, drops to the axis. At 0 and 1 the frame is wall enough."""
    left, right = int(x[0] == support[0] != 0), int(x[-1] == support[1] != 1)
    return np.pad(x, (left, right), mode="edge"), np.pad(y, (left, right))


def _relative(logs: Floats) -> Floats:
    return np.exp(logs - logs.max()) if logs.max() > -np.inf else np.zeros(len(logs))


def _with_unit_area(x: Floats, logs: Floats) -> Floats:
    heights = _relative(logs)
    return heights / (float(np.trapezoid(heights, x)) or 1)


def _is_density(shown: Distribution) -> bool:
    return not shown.is_discrete or shown.spacing is not None


def _has_bars(shown: Distribution, x: Floats) -> bool:
    return not _is_density(shown) and len(x) <= MOST_BARS


def _x_axis(shown: Distribution | Likelihood) -> Axis:
    return Axis(getattr(shown, "name", "") or say(f"distribution.axis_{shown.axis}"))


def _y_axis(shown: Distribution) -> Axis:
    return Axis(say("chart.density" if _is_density(shown) else "chart.probability"))


def _dotted_line(x: Floats, y: Floats, color: str, label: str) -> list[Mark]:
    """A line, with its points marked where they are few enough to count."""
    line = Line(x, y, color=color, label=label)
    return [line, Points(x, y, color=color)] if len(x) <= MOST_DOTS else [line]


def _curve(x: Floats, y: Floats, color: str, label: str) -> list[Mark]:
    ground = Area(x[:1], [0], color=color, opacity=0)  # Keeps zero on the axis, however flat the curve is.
    return [ground, *(_dotted_line(x, y, color, label) if len(x) > 1 else [Points(x, y, color=color, label=label)])]


def _bars(x: Floats, y: Floats, color: str, label: str, mass: float | None, bounds: Interval | None) -> list[Mark]:
    half = max(0.4 * np.diff(x).min(), (x[-1] - x[0]) / 400) if len(x) > 1 else 0.4

    def bars(chosen: Any, name: str, opacity: float | None = None) -> Mark:
        return Rects(x[chosen] - half, x[chosen] + half, 0, y[chosen], color=color, label=name, opacity=opacity)

    if mass is None or bounds is None:
        return [bars(slice(None), label)]
    inside = (x >= float(bounds[0])) & (x <= float(bounds[1]))
    return [bars(slice(None), label, 0.3), bars(inside, _interval_label(mass, bounds))]


def _shade(x: Floats, y: Floats, color: str, mass: float | None, bounds: Interval | None) -> list[Mark]:
    if mass is None or bounds is None:
        return []
    ends = np.clip(np.array(bounds, dtype=float), x[0], x[-1])
    drawn = ~np.isnan(y)
    inside = drawn & (x >= ends[0]) & (x <= ends[1])
    low, high = np.interp(ends, x[drawn], y[drawn])
    return [
        Area(
            np.r_[ends[0], x[inside], ends[1]],
            np.r_[low, y[inside], high],
            color=color,
            label=_interval_label(mass, bounds),
        )
    ]


def _interval_label(mass: float, bounds: Interval) -> str:
    low, high = map(float, bounds)
    digits = digits_to_tell_apart(low, high, least=3)
    ends = {"low": format_number(low, digits), "high": format_number(high, digits)}
    return say("distribution.interval", percent=format_number(100.0 * mass), **ends)


def _describe(shown: Distribution, label: str) -> str:
    name, mean, sd = label or say("distribution.unnamed"), answer(shown, "mean", []), answer(shown, "sd", [])
    if mean is None or sd in (None, math.inf):
        return say("distribution.described_by_median", name=name, median=format_number(shown.median()))
    return say("distribution.described", name=name, mean=format_number(float(mean)), sd=format_number(sd, 3))


def _describe_interval(mass: float | None, bounds: Interval | None) -> list[str]:
    return [] if mass is None or bounds is None else [f"{_interval_label(mass, bounds)}."]


def _describe_peak(x: Floats, heights: Floats) -> str:
    if heights.min() == heights.max():
        return say("distribution.flat_likelihood")
    return say("distribution.likelihood_peak", at=format_number(x[heights.argmax()], 3))
