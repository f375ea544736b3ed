from io import StringIO

import numpy as np
import pytest

from pycore.tables.reading.reader import read_table
from pycore.tables.table import Table


@pytest.fixture
def table():
    return Table({"Mês": ["jan", "fev", None], "chuva (mm)": [12.5, float("nan"), 3.0], "dias": [4, 0, 1]}, notes=["n"])


def test_a_wide_file_with_a_note_on_every_column_shows_no_more_notes_than_the_page_takes():
    wide = read_table(StringIO("\n".join(";".join(cell.format(at) for at in range(60)) for cell in ("x{}", "{} kg"))))
    [shown] = wide._outputs_()
    assert len(wide.notes) == 60 and len(shown["notes"]) <= 50
    assert "first 40 of 60 notes" in shown["notes"][-1]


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


def test_columns_of_numbers_and_booleans_work_with_numpy():
    assert np.sqrt(Table({"a": [1, 6.25]})["a"]).tolist() == [1, 2.5]
    assert np.nanmean(Table({"a": [1, None, np.int32(3)]})["a"]) == 2
    assert np.nansum(Table({"a": np.ma.array([1, 99], mask=[0, 1])})["a"]) == 1
    assert Table({"a": [2**60 + 1, 0.5]})["a"][0] == 2**60 + 1
    answers = read_table(StringIO("id,ok\n1,TRUE\n2,\n3,FALSE\n4,TRUE\n"))
    assert (~answers.dropna("ok")["ok"]).sum() == 1


def test_a_table_from_rows():
    assert Table([{"a": 1}, {"a": 2, "b": "x"}]).rows() == [{"a": 1, "b": None}, {"a": 2, "b": "x"}]


@pytest.fixture
def pupils():
    return Table(
        {
            "name": ["bia", "Ávila", "Caio", "Ana", "Eva"],
            "class": ["B", "A", "B", None, "B"],
            "passed": [True, False, True, True, False],
            "grade": [7, None, 9, 7, 2],
        }
    )


def test_sorting_is_alphabetical_and_stable_with_missing_values_last(pupils):
    assert pupils.sort("name")["name"].tolist() == ["Ana", "Ávila", "bia", "Caio", "Eva"]
    assert pupils.sort("grade", descending=True)["name"].tolist() == ["Caio", "bia", "Ana", "Eva", "Ávila"]
    assert pupils.sort("class", "grade", descending=[True, False])["name"].tolist() == [
        "Eva",
        "bia",
        "Caio",
        "Ávila",
        "Ana",
    ]
    assert pupils["name"][0] == "bia"
    assert len(pupils[:0].sort("name")) == len(pupils[:0].summarize("class", mean="grade")) == 0


def test_counts_and_groups_of_several_columns(pupils):
    assert pupils.counts(["class", "passed"]) == {("B", True): 2, ("A", False): 1, (None, True): 1, ("B", False): 1}
    assert {key: len(part) for key, part in pupils.groups("class").items()} == {"A": 1, "B": 3, None: 1}


def test_summaries_say_what_they_leave_out(pupils):
    summary = pupils.summarize("class", count="grade", sum="grade", mean=["grade", "passed"], sd="grade")
    assert summary[1:2].rows() == [
        pytest.approx(
            {
                "class": "B",
                "n": 3,
                "count_grade": 3,
                "sum_grade": 18,
                "mean_grade": 6,
                "mean_passed": 2 / 3,
                "sd_grade": 13**0.5,
            }
        )
    ]
    assert np.isnan(summary["sum_grade"][0])
    assert summary.notes == ["Missing values left out of 'grade': 1."]
    assert pupils.summarize(median="grade", max="grade").rows() == [{"n": 5, "median_grade": 7, "max_grade": 9}]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: Table({"a": "abc"}), "one list of values"),
        (lambda table: Table({"a": {1, 2}}), "one list of values"),
        (lambda table: Table({"a": np.ones((2, 2))}), "one list of values"),
        (lambda table: Table({"a": range(10**10)}), "10_000_000"),
        (lambda table: Table([[1, 2], [3, 4]]), "needs names"),
        (lambda table: Table("data.csv"), "read_table"),
        (lambda table: Table({1: [1], "1": [2]}), "both be called"),
        (lambda table: Table({"a": [1, "b"]}).sort("a"), "mixes kinds"),
        (lambda table: table.sort("dias", descending="False"), "True, False"),
        (lambda table: table.sort(table["dias"]), "name of a column"),
        (lambda table: table.summarize(mean="mês"), "needs numbers.*'jan'"),
        (lambda table: table.summarize(average="dias"), "no statistic average"),
    ],
)
def test_doubtful_input_is_refused(table, call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(table)
