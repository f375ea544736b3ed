"""Moodle's files, with the headings of its English and Brazilian language packs, and its rules for taking them back."""

import csv
import html
import io

WORDS = {
    "en": {
        "worksheet": "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments",
        "participant": "Participant ",
        "export": "First name,Last name,ID number,Institution,Department,Email address",
        "items": ["Assignment: {} (Real)", "Assignment: {} (Feedback)"],
        "end": ["Course total (Real)", "Last downloaded from this course"],
        "participants": "First name,Last name,Email address,Groups",
        "mark": ".",
    },
    "pt-BR": {
        "worksheet": "Identificador,Nome completo,Endereço de email,Status,Nota,Nota máxima,Nota pode ser alterada,"
        "Última modificação (envio),Última modificação (nota),Comentários de feedback",
        "participant": "Participante",
        "export": "Nome,Sobrenome,Número de identificação,Instituição,Departamento,Endereço de email",
        "items": ["Tarefa:\u00a0{} (Real)", "Tarefa:\u00a0{} (Feedback)"],
        "end": ["Total do curso (Real)", "Último download realizado neste curso."],
        "participants": "Nome,Sobrenome,Endereço de e-mail,Grupos",
        "mark": ",",
    },
}
# First name, last name, ID number, e-mail, and the id in one assignment.
CLASS = [
    ("Maria Clara", "Lima", "007", "clara@example.org", "48211"),
    ("João", "D'Ávila", "202700000002", "joao@example.org", "48212"),
    ("Ana", "Page", "2027003", "ana@example.org", "48213"),
]


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return "\ufeff" + out.getvalue()


def rows_in(text):
    rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
    assert {len(row) for row in rows} == {len(rows[0])}, "Moodle refuses rows of unequal length"
    assert '\\"' not in text, "Moodle takes that backslash for an escape"
    return rows


def worksheet(language, students=CLASS, maximum="100.00"):
    words = WORDS[language]
    rest = [
        "No submission -  - ",
        "",
        maximum.replace(".", words["mark"]),
        "Yes",
        "Monday, 15 March 2027, 9:51",
        "-",
        "",
    ]
    rows = [[words["participant"] + id, f"{first} {last}", email, *rest] for first, last, _, email, id in students]
    return [words["worksheet"].split(","), *rows]


def grade_export(language, titles, with_feedback=True):
    words = WORDS[language]
    items = [item.format(title) for title in titles for item in words["items"][: 1 + with_feedback]]
    cells = ["55.50", "Earlier, by hand"][: 1 + with_feedback] * len(titles)
    rows = [[first, last, number, "", "", email, *cells, "-", "1805112000"] for first, last, number, email, _ in CLASS]
    return [[*words["export"].split(","), *items, *words["end"]], *rows]


def participants(language):
    return [WORDS[language]["participants"].split(","), *([*each[:2], each[3], "Turma 2027A"] for each in CLASS)]


def folder(student, file="work.json"):
    first, last, *_, id = student
    return f"{first} {last}_{id}_assignsubmission_file/{file}"


def uploaded_worksheet(text, language):
    """The grade and the comment, as a student would read it, that Moodle takes for each participant."""
    words = WORDS[language]
    header, *rows = rows_in(text)
    names = words["worksheet"].split(",")
    identifier, grade, maximum, _, feedback = (header.index(names[at]) for at in (0, 4, 5, 8, 9))
    taken = {}
    for row in rows:
        if row[grade]:
            value, most = (float(row[at].replace(words["mark"], ".")) for at in (grade, maximum))
            assert 0 <= value <= most
            assert "<" not in row[feedback].replace("<br>", "")
            comment = html.unescape(row[feedback].replace("<br>", "\n"))
            taken[row[identifier].removeprefix(words["participant"])] = (value, comment)
    return taken
