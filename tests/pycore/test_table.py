import numpy as np
import pytest

from pycore.tables.table import Table


@pytest.fixture
def table():
    return Table({"Mês": ["jan", "fev", None], "chuva (mm)": [12.5, float("nan"), 3.0], "dias": [4, 0, 1]}, notes=["n"])


def test_picking_rows_and_columns(table):
    assert table[table["dias"] > 0][["dias", "mes"]].rows() == [{"dias": 4, "Mês": "jan"}, {"dias": 1, "Mês": None}]
    assert table[[2, 0]]["dias"].tolist() == [1, 4]
    assert len(table[[]]) == 0
    assert table[1:].notes == []


def test_missing_values(table):
    assert table.dropna()["dias"].tolist() == [4]
    assert table.dropna(["chuva (mm)"])["dias"].tolist() == [4, 1]
    assert table.counts("chuva (mm)") == {12.5: 1, None: 1, 3.0: 1}


def test_a_new_column_serves_as_a_mask(table):
    table["wet"] = [days > 0 for days in table["dias"]]
    assert table[~table["wet"]]["Mês"].tolist() == ["fev"]
    assert "wet" in table


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("chuva", r"^There is no column 'chuva'. Did you mean 'chuva \(mm\)'"),
        ("dais", "Did you mean 'dias'"),
        ("zzz", "The columns are"),
        (0, r"table\[:10\]"),
        (True, "condition"),
        (np.array([True]), "3 values here, not 1"),
    ],
)
def test_mistakes_are_explained(table, key, message):
    with pytest.raises((KeyError, TypeError, ValueError), match=message):
        table[key]


def test_html_keeps_text_as_text():
    assert "<b>" not in Table({"<b>": ["<b>"]}, title="<b>", notes=["<b>"])._repr_html_()
