"""A globe to toss: random points on the Earth, told apart as water or land by the real coastlines."""

import json
import math
import random
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pycore import Chart
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Polygon

Floats = NDArray[np.float64]

RIM_STEP = math.radians(3)
RIM = np.exp(1j * np.linspace(0, math.tau, 121))
GAP = np.array([complex(math.nan, math.nan)])
MOST_DOTS = 300


@dataclass(frozen=True)
class Toss:
    """Where the finger landed, in radians."""

    longitude: float
    latitude: float
    water: bool


FIRST_VIEW = Toss(math.radians(-35), math.radians(-5), water=True)


class Globe:
    """Remembers its tosses. Without a seed, everybody gets different ones."""

    def __init__(self, outlines: str | Path = "land-110m.json", seed: int | None = None) -> None:
        self._coasts = _read_coasts(Path(outlines))
        self._starts = np.concatenate([coast[:, :-1] for coast in self._coasts], axis=1)
        self._ends = np.concatenate([coast[:, 1:] for coast in self._coasts], axis=1)
        self._random = random.Random(seed)
        self.tosses: list[Toss] = []

    def toss_until(self, total: int) -> list[bool]:
        """Tosses on until there are `total` results, True for water. A smaller total starts afresh."""
        if total < len(self.tosses):
            self.tosses = []
        while len(self.tosses) < total:
            # An even spread of latitudes would crowd the poles. Equal heights have equal areas.
            longitude, latitude = self._random.uniform(-math.pi, math.pi), math.asin(self._random.uniform(-1, 1))
            self.tosses.append(Toss(longitude, latitude, self.is_water(longitude, latitude)))
        return [toss.water for toss in self.tosses]

    def is_water(self, longitude: float, latitude: float) -> bool:
        return not _encloses(self._starts, self._ends, longitude, latitude)

    def plot(self, *, title: str, water: str, land: str) -> Chart:
        """The globe, turned so that the latest toss faces the reader."""
        view = self.tosses[-1] if self.tosses else FIRST_VIEW
        shapes = np.concatenate([part for coast in self._coasts for part in _visible_land(coast, view)] or [GAP])
        marks: list[Mark] = [
            Polygon(RIM.real, RIM.imag, color="blue", opacity=0.18),
            Polygon(shapes.real, shapes.imag, color="green", opacity=0.55),
            Line(RIM.real, RIM.imag, color="muted", opacity=0.5),
        ]
        for is_water, color, label in ((True, "blue", water), (False, "ink", land)):
            places = [(toss.longitude, toss.latitude) for toss in self.tosses[-MOST_DOTS:] if toss.water == is_water]
            dots, facing = _project(np.reshape(places, (-1, 2)).T, view)
            marks.append(Points(dots.real[facing], dots.imag[facing], 3, not is_water, color=color, label=label))
        if self.tosses:
            marks.append(Line(0.09 * RIM.real, 0.09 * RIM.imag, color="red"))
        frame = Axis(limits=(-1.02, 1.02), hidden=True)
        return Chart(Panel(tuple(marks), frame, frame, title, summary=title, aspect=1))


def _read_coasts(path: Path) -> list[Floats]:
    """Closed rings from TopoJSON, each a row of longitudes over a row of latitudes."""
    atlas = json.loads(path.read_bytes())
    scale, shift = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = [np.radians(np.cumsum(arc, axis=0) * scale + shift) for arc in atlas["arcs"]]
    return [
        np.concatenate([arcs[index] if index >= 0 else arcs[~index][::-1] for index in ring]).T
        for geometry in atlas["objects"]["land"]["geometries"]
        for polygon in geometry["arcs"]
        for ring in polygon
    ]


def _encloses(starts: Floats, ends: Floats, longitude: float, latitude: float) -> bool:
    """The North Pole is at sea, so from land the way north crosses the coast an odd number of times."""
    before, after = _wrapped(starts[0] - longitude), _wrapped(ends[0] - longitude)
    crossing = ((before < 0) != (after < 0)) & (abs(after - before) < math.pi)
    along = before[crossing] / (before[crossing] - after[crossing])
    crossed_at = starts[1, crossing] + along * (ends[1, crossing] - starts[1, crossing])
    return bool((crossed_at > latitude).sum() % 2)


def _wrapped(angles: Floats) -> Floats:
    return angles - math.tau * np.rint(angles / math.tau)


def _project(places: Floats, view: Toss) -> tuple[NDArray[np.complex128], NDArray[np.bool_]]:
    """Where each place appears on the disc, as x + iy, and whether it is on the near side."""
    turn, radius, height = places[0] - view.longitude, np.cos(places[1]), np.sin(places[1])
    forward = radius * np.cos(turn)
    up = math.cos(view.latitude) * height - math.sin(view.latitude) * forward
    depth = math.sin(view.latitude) * height + math.cos(view.latitude) * forward
    return radius * np.sin(turn) + 1j * up, depth > 0


def _visible_land(coast: Floats, view: Toss) -> list[NDArray[np.complex128]]:
    """The outline to fill: the coast itself on the near side, and the rim wherever the coast is out of sight."""
    points, facing = _project(coast, view)
    if not facing.any():
        return []
    if facing.all():
        return [points, GAP]
    angles = np.unwrap(np.angle(points))
    # One point for each step in sight, and as many for a hidden stretch as keep it on the rim.
    in_sight = facing[:-1] | facing[1:]
    progress = np.r_[0, np.cumsum(np.where(in_sight, 1, abs(np.diff(angles)) / RIM_STEP))]
    corners = progress[np.r_[in_sight, True] | np.r_[True, in_sight]]
    hidden_stretches = (np.arange(start + 1, end) for start, end in pairwise(corners.tolist()) if end - start > 1.5)
    stops = np.sort(np.concatenate([corners, *hidden_stretches]))
    radii = np.interp(stops, progress, np.where(facing, abs(points), 1))
    outline = radii * np.exp(1j * np.interp(stops, progress, angles))
    # A coast around the point opposite the reader comes out inside out. One more lap of the rim turns it back.
    if _encloses(coast[:, :-1], coast[:, 1:], view.longitude + math.pi, -view.latitude):
        area = (outline[:-1].conj() * outline[1:]).imag.sum()
        return [outline, GAP, RIM[::-1] if area > 0 else RIM, GAP]
    return [outline, GAP]
