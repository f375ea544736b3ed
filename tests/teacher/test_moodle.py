"""Moodle's files come back as Moodle's importers take them."""

import pytest

from tests.support import moodle
from tests.support.moodle import as_csv, rows_in

COMMENT = '=Veja: p < 0,5 & "\\alpha\\"\nQ2: 1/2'
ENTRIES = {"Maria Clara Lima": [20 / 3, COMMENT], "João D'Ávila": [10, ""]}


def without(rows, *columns):
    return [[cell for at, cell in enumerate(row) if at not in columns] for row in rows]


@pytest.mark.parametrize(("language", "grade"), [("en", "66.67"), ("pt-BR", "66,67")])
def test_the_worksheet_comes_back_the_same_but_for_grades_and_comments(logic, language, grade):
    sheet = moodle.worksheet(language)
    sheet[3][4], sheet[3][9] = "50", "<p>By hand,\r\nin Moodle</p>"
    resaved = "Turma A\n\n" + as_csv(sheet, ";").removeprefix("\ufeff") + ";;;\n"
    result, again = logic(*(("fill", text, "Week 3", ENTRIES) for text in (as_csv(sheet), resaved)))
    assert (result["kind"], result["replaced"], "problem" in result) == ("worksheet", 0, False)
    rows = rows_in(result["csv"])
    assert without(rows, 4, 9) == without(sheet, 4, 9)
    assert (rows[1][4], rows[3][4], rows[3][9]) == (grade, "50", "<p>By hand,\nin Moodle</p>")
    assert not rows[1][9].startswith("=")
    rows[3][4] = ""
    assert moodle.uploaded_worksheet(as_csv(rows), language) == {"48211": (66.67, COMMENT), "48212": (100, "")}
    assert again == result


def test_a_worksheet_that_cannot_take_everything_says_so(logic):
    sheet = moodle.worksheet("en")
    on_a_scale = [[cell.replace("Maximum grade", "Scale") for cell in row] for row in sheet]
    scale, plain, odd, cut = logic(
        *(("fill", as_csv(rows), "", ENTRIES) for rows in (on_a_scale, without(sheet, 9))),
        ("fill", as_csv(moodle.worksheet("en", maximum="3.336")), "", ENTRIES),
        ("fill", as_csv(sheet)[:-2] + '"Cut in the mid', "", ENTRIES),
    )
    assert (scale["problem"], cut["problem"]) == ("scale", "loose_quote")
    assert (plain["takesComments"], rows_in(plain["csv"])[0]) == (False, sheet[0][:9])
    assert moodle.uploaded_worksheet(odd["csv"], "en")["48212"][0] == 3.33


@pytest.mark.parametrize("language", moodle.WORDS)
def test_the_grade_export_gets_this_assignments_column_and_no_other(logic, language):
    export = moodle.grade_export(language, ["Week 30", "week 3"])
    bare = moodle.grade_export(language, ["Week 2"], with_feedback=False)
    unasked, named, unnamed = logic(
        ("fill", as_csv(export), "Week 3", ENTRIES),
        ("fill", as_csv(export, "\t"), "Week 3", ENTRIES, 20),
        ("fill", as_csv(bare), "Week 3", ENTRIES, 100),
    )
    assert unasked["problem"] == "no_maximum"  # The file does not say it.
    rows = rows_in(named["csv"])
    assert without(rows, 8, 9) == without(export, 8, 9)
    assert [row[8] for row in rows[1:]] == ["13.33", "20.00", "55.50"]
    assert ([row[9] for row in rows[2:]], named["replaced"]) == (["Earlier, by hand"] * 2, 2)
    rows = rows_in(unnamed["csv"])
    assert without(rows, 9, 10) == bare
    assert [row[9] for row in rows] == ["Week 3", "66.67", "100.00", ""]


def test_any_list_with_numbers_or_emails_gives_a_file_that_moodle_imports(logic):
    lists = [
        "Maria Clara Lima\t007",
        'Nome;RA\nMaria Clara Lima;"=""007"""',
        as_csv(moodle.participants("en")),
        "Ana Lima",
    ]
    pasted, guarded, participants, names = logic(*(("fill", text, "Week 3", ENTRIES, 10) for text in lists))
    assert rows_in(pasted["csv"])[1][:4] == ["Maria Clara Lima", "007", "", "6.67"]
    assert rows_in(guarded["csv"])[1][:3] == ["Maria Clara Lima", "007", "6.67"]
    assert rows_in(participants["csv"])[1][2:5] == ["clara@example.org", "Turma 2027A", "6.67"]
    assert names["problem"] == "no_identifier"
