"""The globe that the lesson `grid` tosses."""

import math

import numpy as np
import pytest
from matplotlib.path import Path

from posteriori.builder.course.folder import BUILT_IN, load_course
from posteriori.course.data.globe import Globe, Toss


@pytest.fixture(scope="module")
def outlines(tmp_path_factory):
    path = tmp_path_factory.mktemp("atlas") / "land-110m.json"
    path.write_bytes(next(file.content for file in load_course(BUILT_IN).data if file.name == path.name))
    return path


LAND = {"Brasília": (-48, -16), "South Pole": (10, -89.9), "Chukotka": (-178, 67), "Alice Springs": (134, -24)}
WATER = {"Pacific": (180, 0), "North Pole": (0, 89.9), "Caspian": (51, 42), "Bering Sea": (-179.9, 58)}


@pytest.mark.parametrize("place", LAND | WATER)
def test_known_places(outlines, place):
    assert Globe(outlines).is_water(*np.radians((LAND | WATER)[place])) == (place in WATER)


def test_about_71_percent_of_tosses_are_water(outlines):
    assert np.mean(Globe(outlines, seed=1).toss_until(10_000)) == pytest.approx(0.71, abs=0.012)


def test_earlier_tosses_stand_until_the_reader_starts_again(outlines):
    globe = Globe(outlines, seed=1)
    first = globe.toss_until(50)
    assert globe.toss_until(60)[:50] == first
    assert globe.toss_until(0) == []
    assert globe.toss_until(50) != first


def place_under(x, y, view):
    """The inverse of the orthographic projection."""
    depth = math.sqrt(1 - x * x - y * y)
    latitude = math.asin(depth * math.sin(view.latitude) + y * math.cos(view.latitude))
    return view.longitude + math.atan2(x, depth * math.cos(view.latitude) - y * math.sin(view.latitude)), latitude


def test_the_drawing_shows_land_where_land_is_from_any_side(outlines):
    globe, generator = Globe(outlines), np.random.default_rng(1)
    # In the first three, a continent that is partly in sight covers the point opposite the reader.
    views = [(-80, -50), (-150, -55), (80, -40), (0, 90), (0, -90), *generator.uniform((-180, -90), (180, 90), (25, 2))]
    for view in (Toss(*np.radians(view), water=True) for view in views):
        globe.tosses = [view]
        land = globe.plot(title="", water="", land="").panels[0].marks[1]
        corners = np.c_[land.x, land.y]
        parts = [part[~np.isnan(part[:, 0])] for part in np.split(corners, np.flatnonzero(np.isnan(land.x)))]
        spots = generator.uniform(-1, 1, (150, 2))
        spots = spots[np.hypot(*spots.T) < 0.99]
        drawn = sum(Path(part).contains_points(spots).astype(int) for part in parts if len(part)) % 2 == 1
        real = [not globe.is_water(*place_under(*spot, view)) for spot in spots]
        assert (drawn != real).sum() <= 1, view
