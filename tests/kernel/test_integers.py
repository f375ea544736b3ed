"""Whole numbers in the browser's 32-bit numpy, against Python's own."""

import math

import pytest


def shown(kernel, code):
    outputs = kernel.run(f"import numpy as np\n{code}")
    return "".join(it.get("text") or it.get("message", "") for it in outputs).strip()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print(np.array([2**30]) * 4)", [2**32]),
        ("print(np.prod(np.arange(1, 21)))", math.factorial(20)),
        ("print(np.prod(range(1, 21)))", math.factorial(20)),
        ("print(np.arange(100_000).sum())", sum(range(100_000))),
        ("print(np.sum([[2**30] * 4], axis=1))", [2**32]),
        ("print((2 ** np.arange(41))[-1], np.power(2, 40))", f"{2**40} {2**40}"),
        ("x = np.array([40_000])\nprint(x**2 + x**2, x @ (2 * x))", "[3200000000] 3200000000"),
        ("total = 1\nfor k in np.arange(1, 21): total *= k\nprint(total)", math.factorial(20)),
        (
            "x = np.array([2 * 10**9])\nprint(x + x, -x - x, x + 2**30)",
            f"[{4 * 10**9}] [{-4 * 10**9}] [{2 * 10**9 + 2**30}]",
        ),
        # What was right stays as it was.
        ("print(np.bincount(np.arange(2) * 2), np.repeat(7, np.ones(2, int).sum()))", "[1 0 1] [7 7]"),
        ("a = b = np.array([2**24])\na *= 2\nprint(b)", [2**25]),
        (
            "a, t = [1], np.ones(1, bool)\nprint(a + a, {1} - {1}, t + t, a + np.arange(2))",
            "[1, 1] set() [ True] [1 2]",
        ),
        ("a = b = [0]\na *= 2\nprint(b, 'x' * np.int32(2), 2**70, sum([1], 2))", f"[0, 0] xx {2**70} 3"),
        ("print(np.array([2**30] * 4).sum(dtype=np.int32), np.arange(0) * 2)", "0 []"),
    ],
)
def test_integers_do_not_wrap_at_32_bits(kernel, code, expected):
    assert shown(kernel, code) == str(expected)


def test_past_64_bits_there_is_a_warning(kernel):
    assert "line 2: overflow" in shown(kernel, "x = np.prod(np.arange(1, 30))")


def test_an_array_from_an_earlier_cell_is_protected(kernel):
    shown(kernel, "big = np.array([2**30])")
    assert kernel.run("print(big * 4)")[0]["text"].strip() == str([2**32])
