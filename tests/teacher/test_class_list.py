from tests.support.assignments import assignment, hand_in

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


def test_lines_that_give_no_student_are_named(logic):
    [result] = logic(("readClassList", "Turma B\nAna\t2,02E+11\nBia\t2027.002\nBia\t2027002\nCaio\t77"))
    assert [each["name"] for each in result["students"]] == ["Bia", "Caio"]
    assert [each["reason"] for each in result["leftOut"]] == ["not_a_student", "rounded_number", "repeated"]


def roll(logic, students, class_list):
    files = {f"{index}.json": hand_in(assignment({}), *student) for index, student in enumerate(students)}
    [result] = logic(("roll", files, class_list))
    doubts = [(person["files"][0]["student"]["name"], *person["doubts"]) for person in result["people"]]
    return doubts, [student["name"] for student in result["missing"]]


def test_the_missing_are_found_by_number_and_then_by_name(logic):
    students = [("Ana", "0042-x"), ("joao avila", "9999"), ("Zeca Reis", "5")]
    doubts, missing = roll(logic, students, "Ana Souza\t42X\nJoão Ávila\t43\nBia Lima\t44")
    assert doubts == [("Ana",), ("joao avila", "other_number"), ("Zeca Reis", "not_listed")]
    assert missing == ["Bia Lima"]


def test_a_list_of_names_alone_never_guesses_between_two(logic):
    listed = ["SOUZA, ANA", "João Pedro Ávila", "Bia Lima Reis", "Bia Costa Reis"]
    names = "\n".join(f"{name}\tEstudante" for name in listed)
    doubts, missing = roll(logic, [("Ana Souza", "1"), ("João Ávila", "2"), ("Bia Reis", "3")], names)
    assert doubts == [("Ana Souza",), ("Bia Reis", "not_listed"), ("João Ávila",)]
    assert missing == ["Bia Lima Reis", "Bia Costa Reis"]


def test_two_students_who_typed_one_number_both_keep_a_row(logic):
    doubts, _ = roll(logic, [("Ana Souza", "1"), ("ANA P. SOUZA", "01"), ("Bia Lima", "1")], "")
    assert doubts == [("Ana Souza", "shared_number"), ("Bia Lima", "shared_number")]
