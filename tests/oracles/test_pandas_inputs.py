import pandas as pd
import pytest
from pytest import approx

from pycore import Dirichlet, Pmf, bernoulli_likelihood


def test_a_column_of_counts_is_a_pmf():
    assert Pmf(pd.Series([0, 1, 1, 1]).value_counts())[1] == 0.75


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pmf(pd.Series([1.7, 1.6, 1.8])), "only number its rows"),
        (lambda: Pmf(pd.Series([1, 2], index=["a", "a"])), "more than once"),
        (lambda: bernoulli_likelihood(pd.Series([1, None], dtype="Int64")), "missing value"),
        (lambda: bernoulli_likelihood(pd.DataFrame([[1, 0], [1, 1]])), "one of its columns"),
        (lambda: Pmf(pd.Series([3, None, 5]).dropna()), "Counter"),
        (lambda: Pmf.uniform("ab").update(pd.Series([1, 2, 3], index=list("aba"))), "'a'"),
        (lambda: Dirichlet(pd.Series([1, 2, 3], index=list("aba"))), "alpha"),
    ],
)
def test_columns_that_would_be_misread(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_column_is_matched_by_its_named_index():
    counts = pd.Series([6, 4, 4], name="sides").value_counts()
    assert Pmf(counts)[4] == Pmf.uniform([6, 4]).update(counts)[4] == approx(2 / 3)
