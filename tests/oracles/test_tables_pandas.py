"""Workbooks, addresses, sorting and summaries, with openpyxl to write the files and pandas to check the answers."""

import contextlib
import datetime
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import openpyxl
import pandas as pd
import pytest

from pycore import GaussianNB, Table, read_table
from pycore.tables.reading import source
from tests.pycore.test_read_table import contents


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(content, **options):
    return contents(read_table(io.BytesIO(content), **options))


def test_a_cell_that_is_merged_down_belongs_to_each_of_its_rows():
    book = openpyxl.Workbook()
    rows = [["Local", "Medidas"], [None, "massa", "n"], ["Sul", 1.5, 1], [None, 2.5, 2], ["Norte", 3.5, 3], [None, 4.5]]
    for row in rows:
        book.active.append(row)
    for cells in "A1:A2", "B1:C1", "A3:A4", "A5:A9":
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    expected = {"Local": ["Sul", "Sul", "Norte", "Norte"], "massa": [1.5, 2.5, 3.5, 4.5], "n": [1, 2, 3, None]}
    assert read(file.getvalue()) == expected


def test_merged_cells_add_no_row_and_leave_units_below_their_names():
    book = openpyxl.Workbook()
    rows = [
        ["id", "mass", "n", "remark"],
        [None, "(g)"],
        ["a", 1.5, 1, "one"],
        [None, None, None, "more"],
        ["b", 2.5, 2],
    ]
    for row in [*rows, ["Weighed by the same person on one balance."]]:
        book.active.append(row)
    for cells in "A1:A2", "A3:A4", "B3:B4", "C3:C4", "A6:D7":
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    assert read(file.getvalue(), fill_down=[])["mass"] == [1.5, None, 2.5]


def test_a_sheet_with_a_title_a_total_and_cells_of_every_type():
    rows = [
        ["Chuva em 2025"],
        [],
        ["dia", "mm", "n", "seco", "cep", "nota", "obs"],
        [datetime.date(2025, 2, 1), 1.234, 3, False, "01310", "7,5", 'a\t"b"\nc'],
        [datetime.datetime(2025, 3, 4, 10, 30), 2.125, 4000, True, "20040", "8"],
        ["Total", 3.359, 4003],
    ]
    assert read(workbook(dados=rows)) == {
        "dia": ["2025-02-01", "2025-03-04 10:30:00"],
        "mm": [1.234, 2.125],
        "n": [3, 4000],
        "seco": [False, True],
        "cep": ["01310", "20040"],
        "nota": [7.5, 8],
        "obs": ['a\t"b" c', None],
    }
    assert read(workbook(dados=rows), header=3, last_line=4)["mm"] == [1.234]


def test_numbers_typed_as_text_do_not_borrow_the_point_of_true_numbers():
    content = workbook(dados=[["a", "b"], [0.5, "1.234"], [2.375, "2.000"]])
    with pytest.raises(ValueError, match="decimal=','"):
        read(content)
    assert read(content, decimal=",") == {"a": [0.5, 2.375], "b": [1234, 2000]}
    mixed = workbook(dados=[["a"], [1500.5], ["1.234"], [2000]])
    with pytest.raises(ValueError, match=r"'1\.234' \(line 3\).*decimal=','"):
        read(mixed)
    assert read(mixed, decimal=",") == {"a": [1500.5, 1234, 2000]}


def test_several_sheets_need_a_choice():
    content = workbook(Manhã=[["a"], [1]], Noite=[["a"], [2]])
    with pytest.raises(ValueError, match=r"\['Manhã', 'Noite'\].*sheet='Manhã'"):
        read(content)
    assert read(content, sheet="noite") == read(content, sheet=3) == {"a": [2]}
    with pytest.raises(ValueError, match="no sheet 0"):
        read(content, sheet=0)
    with pytest.raises(ValueError, match="this file is text"):
        read(b"a\n1\n", sheet=1)


def rewritten(content, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as parts,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert any(old in parts.read(name) for name in parts.namelist())
        for name in parts.namelist():
            copy.writestr(name, parts.read(name).replace(old, new))
    return file.getvalue()


def test_workbooks_that_are_odd_damaged_or_too_large(monkeypatch):
    content = workbook(dados=[["a", "b"], [1, 2], [3, 4]])
    assert read(rewritten(content, b'ref="A1:B3"', b'ref="A1:A1"')) == {"a": [1, 3], "b": [2, 4]}
    for damaged in content[:-100], rewritten(content, b'<row r="3"', b"<row <"), b"\xd0\xcf\x11\xe0old":
        with pytest.raises(ValueError, match="old or damaged"):
            read(damaged)
    monkeypatch.setattr(source, "MOST_BYTES", 2**20)
    with pytest.raises(ValueError, match="larger than 1 MB"):
        read(rewritten(content, b"<sheetData>", b"<sheetData>" + b" " * 2**23))


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        bodies = {
            "/m%C3%AAs%201.csv?a=1": "mês;mm\njan;1,5\n".encode("cp1252"),
            "/book": workbook(a=[["n"], [7]]),
            "/cut": b"n\n1\n2",
        }
        if self.path not in (*bodies, "/endless"):
            return self.send_error(404)
        self.send_response(200)
        if self.path == "/cut":
            self.send_header("Content-Length", "100")
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(bodies.get(self.path, b""))
            while self.path == "/endless":
                self.wfile.write(b"1\n" * 2**18)


@pytest.fixture
def address(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_data_by_address(address):
    assert read_table(f"{address}/mês 1.csv?a=1").rows() == [{"mês": "jan", "mm": 1.5}]
    assert read_table(f"{address}/book").rows() == [{"n": 7}]
    with pytest.raises(OSError, match=r"Could not download .*/gone: HTTP Error 404"):
        read_table(f"{address}/gone")
    with pytest.raises(OSError, match="Could not download"):
        read_table(f"{address}/cut")
    with pytest.raises(ValueError, match="50 MB"):
        read_table(f"{address}/endless")


def test_sorting_and_summaries_agree_with_pandas():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"g": rng.choice(list("abc"), 300), "k": rng.integers(0, 4, 300), "x": rng.normal(size=300)})
    frame.loc[::7, "x"] = np.nan
    names = ["count", "sum", "mean", "sd", "median", "min", "max"]
    ours = Table(frame).summarize("g", "k", **dict.fromkeys(names, "x"))
    theirs = frame.groupby(["g", "k"])["x"].agg(["size", *(name.replace("sd", "std") for name in names)])
    assert list(zip(ours["g"], ours["k"], strict=True)) == theirs.index.tolist()
    np.testing.assert_allclose([ours[name] for name in ours.columns[2:]], theirs.to_numpy().T)
    ordered = frame.sort_values(["k", "x"], ascending=[True, False])
    np.testing.assert_array_equal(Table(frame).sort("k", "x", descending=[False, True])["x"], ordered["x"])


def test_rows_of_a_dataframe_are_matched_by_name():
    model = GaussianNB().fit({"a": [0, 1, 10, 11], "b": [10, 11, 0, 1]}, ["low", "low", "high", "high"])
    assert model.predict([pd.Series({"b": 10, "a": 0})]).tolist() == ["low"]
    with pytest.raises(ValueError, match="no feature 'c'"):
        model.explain(pd.Series({"c": 10, "a": 0}))
