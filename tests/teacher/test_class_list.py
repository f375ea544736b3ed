import io
import zipfile

import openpyxl
import pytest

from tests.support import moodle
from tests.support.assignments import as_text, zipped

CLASS = [("Ana Souza", "2027001"), ("João D'Ávila", "2027002"), ("Maria-Clara Lima", "2027003")]
# The lines above the students, one student's line, and the lines below.
LAYOUTS = [
    ("", "{name}\t{number}", ""),
    ("", "{number} {name}", ""),
    ("", "{number} - {name}", ""),
    ("", "{number}-{name}", ""),
    ("", "{index}. {name} ({number})", ""),
    ("", "{index} {number} {name}", ""),
    ("", "{index}\t{number}\t{name}\tESTATÍSTICA\tMATRICULADO", ""),
    ("", "{first}\t{last}\t{number}\tx{index}9999@example.org", ""),
    ("", "{name}, 03/04/2005, {number}.0", ""),
    ("", '"{name}","=""{number}"""', ""),
    ("\ufeffNome;Matrícula\r\n", "{name};{number}\r\n;\r\n", "Total;3"),
    (
        "Turma 2027.1\nEstatística Básica\n\nNº\tCPF\tMatrícula\tNome do aluno\n",
        "{index}\t123.456.789-0{index}\t{number}\t{name}",
        "",
    ),
    ("Surname,First name,ID number,Email address\n", "{last},{first},{number},x@example.org", ""),
    ("Nome,Sobrenome,Número de identificação\n", "{first},{last},{number}", ""),
    ("| RA | Aluno(a) |\n|---|---|\n", "| {number} | {name} |", ""),
    ("Universidade Federal\nMatrícula   Nome\n", "{number}\u00a0  {name}", "Página 1 de 1"),
    ("", "Turma A\t{name}\t{number}", ""),
    ("", "Turma A {name} {number}", ""),
    ("Curso de Estatística 2027.1\n", "Curso de Estatística;{number};{name}", "Page 1 of 1"),
    ("Turma;Nome;Matrícula\n", "Turma A;{name};{number}", "Total de alunos: 3"),
    ("Curso,Nome do curso,Aluno,RA\n", "Curso de Física,Física,{name},{number}", ""),
    ("Nome,Sobrenome,Identificação de usuário,Número de identificação\n", "{first},{last},9900{index},{number}", ""),
    ("Username,First name,Last name,ID number\n", "u9900{index},{first},{last},{number}", ""),
    ("Nome,Sobrenome,Identificação de usuário,Número de identificação\n", "{first},{last},{number},", ""),
    ("Lista de matrícula\nNome;Inscrição;Telefone\n", "{name};{number};9999-000{index}", ""),
    ("Nome;Matrícula;Observação\n", '{name};{number};"disse {index}', ""),
]


def pasted(above, line, below):
    lines = [
        line.format(index=index, name=name, number=number, first=name.split()[0], last=name.split()[1])
        for index, (name, number) in enumerate(CLASS, 1)
    ]
    return above + "\n".join([*lines, below])


def test_a_list_reads_the_same_however_it_was_pasted(logic):
    results = logic(*(("readClassList", pasted(*layout)) for layout in LAYOUTS))
    for layout, result in zip(LAYOUTS, results, strict=True):
        assert [(each["name"], each["number"]) for each in result["students"]] == CLASS, layout


def read(result, *fields):
    return [tuple(student.get(field, "") for field in fields) for student in result["students"]]


def test_lines_that_give_no_student_are_named_and_nobody_is_dropped_for_a_number(logic):
    lines = ["Turma B", "Ana\t2,02E+11", "Bia\t2027.002", "Bia\t2027002", "Caio\t77", "Davi\t77", "Page, Jimmy\t78"]
    [result] = logic(("readClassList", "\n".join(lines)))
    assert read(result, "name", "number") == [
        ("Ana", ""),
        ("Bia", "2027.002"),
        ("Caio", "77"),
        ("Davi", "77"),
        ("Page, Jimmy", "78"),
    ]
    assert ([each["reason"] for each in result["leftOut"]], result["rounded"]) == (["not_a_student", "repeated"], 1)


NAMES = [f"{first} {last}" for first, last, *_ in moodle.CLASS]
NUMBERS, EMAILS, PARTICIPANTS = ([each[at] for each in moodle.CLASS] for at in (2, 3, 4))
BLANK = [""] * 3


@pytest.mark.parametrize("language", moodle.WORDS)
def test_moodles_files_are_class_lists(logic, language):
    files = [
        (moodle.participants(language), BLANK, BLANK),
        (moodle.participants(language)[1:], BLANK, BLANK),
        (moodle.worksheet(language), BLANK, PARTICIPANTS),
        (moodle.grade_export(language, ["Lista 2027"]), NUMBERS, BLANK),
    ]
    cases = [(separator, *file) for file in files for separator in ",;\t"] + [(":", *files[-1])]
    results = logic(*(("readClassList", moodle.as_csv(rows, separator)) for separator, rows, *_ in cases))
    for (separator, rows, numbers, participants), result in zip(cases, results, strict=True):
        expected = list(zip(NAMES, numbers, EMAILS, participants, strict=True))
        assert read(result, "name", "number", "email", "participant") == expected, (separator, rows[0])
        assert result["leftOut"] == []


def test_the_teachers_columns_hold_for_that_layout_only(logic):
    text = "Nome;RA;Cartão\nAna Souza;111;2027001"
    [guess] = logic(("readClassList", text))
    chosen = {"layout": guess["layout"], "columns": {"name": 0, "number": 2}}
    same, other = logic(*(("readClassList", each, "", chosen) for each in (f"{text}\nBia;1;2", "RA;Nome\n5;Caio")))
    assert guess["columns"] == {"name": 0, "number": 1}
    assert (read(same, "number"), read(other, "name", "number")) == ([("2027001",), ("2",)], [("Caio", "5")])


def xlsx(sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>'  # noqa: E501
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows) + padding
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f'<office:spreadsheet><table:table table:name="Notas">{table}</table:table></office:spreadsheet>'
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        content = f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>"
        archive.writestr("content.xml", content)
    return out.getvalue()


def test_workbooks_are_class_lists(logic):
    export = moodle.grade_export("pt-BR", ["Lista 1"])
    typed = [["Estatística 2027.1"], [], [None, "Matrícula", "Nome"], [None, 202700000002, "Ana\nSouza"]]
    book, [calc] = logic(
        ("listIn", "a.XLSX", xlsx({"Notas": export, "hidden": typed, "Turma B": typed})),
        ("listIn", "a.ods", ods(export)),
    )
    assert read(book[0], "name", "number") == read(calc, "name", "number") == list(zip(NAMES, NUMBERS, strict=True))
    assert [read(sheet, "name", "number") for sheet in book[1:]] == [[("Ana Souza", "202700000002")]]


def test_hand_ins_in_a_worksheets_online_text_are_not_kept(logic):
    pasted = "".join(f'<p dir="ltr">{line}</p>' for line in as_text(b"An answer" * 9).splitlines())
    texts = ["Online text", f"Here it is: {pasted}", pasted[:30], pasted[30:]]
    sheet = [[*row, text] for row, text in zip(moodle.worksheet("en"), texts, strict=True)]
    [[found]] = logic(("listIn", "grades.csv", moodle.as_csv(sheet).encode()))
    assert [student["cells"][-1] for student in found["students"]] == ['Here it is: <p dir="ltr"></p>', *texts[2:]]


def test_a_file_that_cannot_be_a_list_is_refused_with_the_cause(logic):
    files = {
        "windows.csv": ("Nome;RA\nJoão;1".encode("cp1252"), "not_utf8"),
        "cut.xlsx": (xlsx({"a": [["Nome"]]})[:-200], "bad_workbook"),
        "blank.xlsx": (xlsx({}), "empty"),
        "huge.xlsx": (zipped({"sheet.xml": b" " * 51 * 2**20}), "too_long"),
        "long.csv": (b"Ana 1\n" * 200_000, "too_long"),
    }
    assert logic(*(("listIn", name, content) for name, (content, _) in files.items())) == [
        reason for _, reason in files.values()
    ]
