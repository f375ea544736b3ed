import pandas as pd
import pytest

from pycore import Pmf, bernoulli_likelihood


def test_a_column_of_counts_is_a_pmf():
    assert Pmf(pd.Series([0, 1, 1, 1]).value_counts())[1] == 0.75


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pmf(pd.Series([1.7, 1.6, 1.8])), "cannot tell"),
        (lambda: Pmf(pd.Series([1, 2], index=["a", "a"])), "more than once"),
        (lambda: bernoulli_likelihood(pd.Series([1, None], dtype="Int64")), "missing value"),
        (lambda: bernoulli_likelihood(pd.DataFrame([[1, 0], [1, 1]])), "one list or column"),
    ],
)
def test_columns_that_would_be_misread(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
