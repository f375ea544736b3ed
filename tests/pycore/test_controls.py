import numpy as np
import pytest

import pycore.controls
from pycore import Beta, Buttons, Checkbox, Choice, Points, Sketch, Slider, TextBox, binomial_likelihood, interact


@pytest.fixture
def controls_for(monkeypatch):
    presented = []
    monkeypatch.setattr(pycore.controls, "presenter", presented.append)

    def controls_for(function, **controls):
        interact(function, **controls)
        return presented.pop()

    return controls_for


@pytest.mark.parametrize(
    ("slider", "step", "value"),
    [
        (Slider(0, 10), 1, 5),
        (Slider(1, 10, 2), 2, 5),
        (Slider(0.0, 1), 0.01, 0.5),
        (Slider(0, 1, 0.1), 0.1, 0.5),
        (Slider(0, 1, 0.05), 0.05, 0.5),
        (Slider(np.int64(0), np.int64(4)), 1, 2),
    ],
)
def test_a_slider_starts_on_the_step_nearest_its_middle(slider, step, value):
    assert (slider.field["step"], slider.field["value"]) == (step, value)
    assert type(slider.argument(value)) is type(value)


def test_shorthands_pick_the_control_and_defaults_its_start(controls_for):
    def f(k=3, n=20, name="", exact=True, p=0.25):
        return k, n, name, exact, p

    controls = controls_for(f, k=(0, 10), n=[10, 20], name="Ana", exact=False, p=(0, 1))
    assert [(it["name"], it["type"], it["value"]) for it in controls.fields()] == [
        ("k", "slider", 3),
        ("n", "choice", 1),
        ("name", "text", "Ana"),
        ("exact", "checkbox", False),
        ("p", "slider", 0.25),
    ]
    assert controls.call([4, 0, "Rui", True, 1]) == (4, 10, "Rui", True, 1.0)


def test_options_reach_the_function_as_the_objects_given(controls_for):
    flat, sloped = np.ones(3), np.arange(3)
    controls = controls_for(
        lambda prior=sloped, presses=(): (prior, presses),
        prior={"flat": flat, "sloped": sloped},
        presses=Buttons({"one": 1, "ten": 10}),
    )
    assert [field["value"] for field in controls.fields()] == [1, []]
    prior, presses = controls.call([0, [1, 1, 0]])
    assert prior is flat
    assert presses == [10, 10, 1]


def test_outside_the_site_the_function_runs_once(capsys):
    interact(lambda text, on: text * 2 if on else None, text=TextBox("ab"), on=Checkbox(True))
    assert capsys.readouterr().out == "abab\n"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Slider(1, 0), "low end first"),
        (lambda: Slider(0, float("inf")), "finite"),
        (lambda: Slider("0", 1), "finite"),
        (lambda: Slider(0, 1, 0), "above zero"),
        (lambda: Slider(0, 1, value=2), "outside its range"),
        (lambda: Choice([]), "from 1 to 100"),
        (lambda: Choice(range(10**9)), "from 1 to 100"),
        (lambda: Choice([1, 2], value=3), "not one of its options"),
        (lambda: Sketch(0, 1, points=10**6), "1_001"),
        (lambda: Points([1], [1], xlim=(0, 2)), "ylim must be two numbers"),
        (lambda: Points([1], xlim=(2, 0)), "smaller first"),
        (lambda: Points([1], xlim=(0, 2), ylim=(0, 2)), "but no y"),
        (lambda: Points([1, 2], [1], xlim=(0, 2), ylim=(0, 2)), "x has 2 values and y has 1"),
        (lambda: Points([3], xlim=(0, 2)), "outside xlim"),
        (lambda: Points([1], xlim=(0, 2), least=2), "from 2 to 50"),
        (lambda: Points([1], xlim=(0, 2), xstep=0), "xstep must be above zero"),
        (lambda: interact(3), "without brackets"),
        (lambda: interact(lambda k: k, k=3), "cannot make a control from k=3"),
    ],
)
def test_mistakes_name_their_cause(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_a_control_may_be_an_argument_s_default(capsys):
    three = Slider(1, 5, value=3)
    interact(lambda n=three: 2 * n)
    assert capsys.readouterr().out == "6\n"


def test_a_sketch_reaches_the_function_as_a_grid(controls_for):
    controls = controls_for(lambda prior: prior, prior=Sketch(0, 2, points=3, start=[1, 2, 1]))
    start = controls.call([controls.fields()[0]["value"]])
    assert (start.values.tolist(), start.probabilities.tolist()) == ([0, 1, 2], pytest.approx([0.25, 0.5, 0.25]))
    assert controls.call([{"y": [0, 0.1, 0.3]}]).probabilities == pytest.approx([0, 0.25, 0.75])


def test_a_sketch_of_a_beta_updates_as_the_beta_does(capsys):
    interact(lambda p: round(p.update(binomial_likelihood(6, 9)).mean(), 4), p=Sketch(0, 1, start=Beta(2, 2)))
    assert float(capsys.readouterr().out) == round(8 / 13, 4)


def test_points_reach_the_function_as_arrays(controls_for):
    plane = Points([1, 2], np.array([3, 4]), xlim=(0, 10), ylim=(0, 200))
    controls = controls_for(lambda a, b: (a, b), a=plane, b=Points([], xlim=(0, 1), least=0))
    (x, y), empty = controls.call([field["value"] for field in controls.fields()])
    assert (x.tolist(), y.tolist(), empty.shape) == ([1, 2], [3, 4], (0,))
    assert (plane.field["x"]["step"], plane.field["y"]["step"]) == (0.1, 1)
