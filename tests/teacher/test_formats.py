import csv
import io
from collections import Counter

import openpyxl
import pytest

from tests.support.assignments import assignment, variant

EXERCISE = {"id": "79.5", "variants": [0] * 31}


def test_a_registration_number_has_one_spelling(logic):
    spellings = ["2027001X", "2027.001-x", " 02027 001/X ", "２０２７００１x"]
    assert set(logic(*(("normalisedNumber", typed) for typed in spellings))) == {"2027001X"}


def test_variants_follow_the_documented_rule_evenly_and_never_use_the_lessons(logic):
    work, numbers = assignment({}), [str(2027000 + index) for index in range(1500)]
    found = logic(*(("variantFor", work, {"name": "", "number": number}, EXERCISE) for number in numbers))
    assert found == [variant(work, number, EXERCISE) for number in numbers]
    counts = Counter(found)
    assert set(counts) == set(range(1, 31))
    assert max(counts.values()) < 80  # 50 expected, with a standard deviation of 7.
    assert found != [variant(assignment({}, id="week4"), number, EXERCISE) for number in numbers]


@pytest.mark.parametrize(("dialect", "separator", "mark"), [("pt-BR", ";", "6,67"), ("en", ",", "6.67")])
def test_csv_keeps_text_as_text(logic, dialect, separator, mark):
    ordinary = ['Ana "Nina", Jr; Conceição', "Questão 2", "3ª tentativa", "(atrasada)", "ok, - falta a), b)", "2027001"]
    texts = {text: text for text in ordinary} | {
        "=HYPERLINK(A1)": "'=HYPERLINK(A1)",
        "@Bia": "'@Bia",
        "-1+cmd|x": "'-1+cmd|x",
        "+SUM(A1)": "'+SUM(A1)",
        "Caio;=1+1,\n@x": "Caio;'=1+1, '@x",
        "- bom trabalho": " - bom trabalho",
    }
    converted = ["007", "202700000001", "1E5", "3-12", "Mar 5", "10/12", "0027.001", "7,5", "-1+1", "TRUE"]
    texts |= {text: f'="{text}"' for text in converted}
    [text] = logic(("writeCsv", [[typed, 20 / 3] for typed in texts], dialect))
    assert text.startswith("\ufeff")
    assert list(csv.reader(io.StringIO(text[1:]), delimiter=separator)) == [[cell, mark] for cell in texts.values()]


def test_a_workbook_keeps_text_as_text_with_no_marks(logic):
    texts = ["=HYPERLINK(A1)", "007", "202700000001", "Questão 2", "- ok", "3-12", "<b> & co"]
    [content] = logic(("writeWorkbook", [[*texts, 20 / 3]]))
    [row] = openpyxl.load_workbook(io.BytesIO(bytes(content))).active.rows
    assert [(cell.value, cell.data_type) for cell in row] == [*((text, "s") for text in texts), (6.67, "n")]
