"""Everybody is in the table exactly once, whatever they sent and however they spelled themselves."""

import random

from tests.support import moodle
from tests.support.assignments import assignment, hand_in, zipped

WORK = assignment({})


def loose(students):
    return {f"{index}.json": hand_in(WORK, *student) for index, student in enumerate(students)}


def visits(logic, *steps):
    return logic(("visits", WORK, {}, steps))[0]


def roll(logic, students, class_list=""):
    [rows] = visits(logic, {"files": loose(students), "list": class_list})
    return [(row["name"], row["files"], *row["doubts"]) for row in rows]


def test_students_are_found_by_number_and_then_by_name(logic):
    students = [("Ana", "0042-x"), ("joao avila", "9999"), ("Zeca Reis", "5"), ("Carol Melo", "45")]
    assert roll(logic, students, "Ana Souza\t42X\nJoão Ávila\t43\nBia Lima\t44\nAna Carolina Melo\t45") == [
        ("Ana Carolina Melo", 1),
        ("Ana Souza", 1),
        ("Bia Lima", 0),
        ("João Ávila", 1, "other_number"),
        ("Zeca Reis", 1, "not_listed"),
    ]


def test_a_list_of_names_alone_never_guesses_between_two(logic):
    listed = ["SOUZA, ANA", "João Pedro Ávila", "Bia Lima Reis", "Bia Costa Reis"]
    names = "\n".join(f"{name}\tEstudante" for name in listed)
    assert roll(logic, [("Ana Souza", "1"), ("João Ávila", "2"), ("Bia Reis", "3")], names) == [
        ("Bia Costa Reis", 0),
        ("Bia Lima Reis", 0),
        ("Bia Reis", 1, "not_listed"),
        ("João Pedro Ávila", 1),
        ("SOUZA, ANA", 1),
    ]


def test_two_students_with_one_first_name_and_one_number_both_keep_a_row(logic):
    students = [("Ana Souza", "1"), ("ANA P. SOUZA", "01"), ("Ana Lima", "1"), ("Bia Lima", "1")]
    rows = [(name.title(), *rest) for name, *rest in roll(logic, students)]
    assert rows == [
        ("Ana Lima", 1, "shared_number"),
        (rows[1][0], 2, "shared_number"),
        ("Bia Lima", 1, "shared_number"),
    ]
    assert roll(logic, students[:3], "Ana Souza\t1\nAna Lima\t2") == [
        ("Ana Lima", 1, "shared_number", "other_number"),
        ("Ana Souza", 2, "shared_number"),
    ]


def test_a_classmates_number_does_not_take_her_line(logic):
    assert roll(logic, [("Ana Lima", "1")], "Ana Souza\t1") == [
        ("Ana Lima", 1, "shared_number", "not_listed"),
        ("Ana Souza", 0),
    ]


def test_decisions_stay_with_their_student_as_files_and_lists_come_and_go(logic):
    *_, last = visits(
        logic,
        {"list": "Bia Reis\t3", "files": loose([("Ana Souza", "1")]), "comments": {"Ana Souza": "A", "Bia Reis": "B"}},
        {"files": loose([("Ana Lima", "1"), ("Ana P. Souza", "1"), ("Bia", "03")]), "comments": {"Ana Lima": "L"}},
        {"list": "Ana Lima\t2\nAna Paula Souza\t1\nBia Costa Reis\t3"},
    )
    assert [(row["name"], *row["comments"]) for row in last] == [
        ("Ana Lima", "L"),
        ("Ana Paula Souza", "A"),
        ("Bia Costa Reis", "B"),
    ]


def test_the_teacher_can_say_who_a_sender_is(logic):
    step = {"list": "Beatriz Lima\t2", "files": loose([("Bia", "7"), ("Ana Souza", "1"), ("Ana Sousa", "1")])}
    apart, joined, later = visits(logic, step, step | {"owners": {"Bia": "Beatriz Lima", "Ana Sousa": "Ana Souza"}}, {})
    assert len(apart) == 4
    assert [(row["number"], row["files"]) for row in joined] == [("1", 2), ("2", 1)]
    assert [(row["number"], row["files"]) for row in later] == [("1", 2), ("2", 1)]


def test_a_second_file_under_a_corrected_number_keeps_the_grade_open(logic):
    step = {"list": "Bruno Lima\t2027002", "files": loose([("Bruno Lima", "2027020"), ("Bruno Lima", "2027002")])}
    [rows] = visits(logic, step)
    assert [row["open"] for row in rows] == [["namesake"], ["namesake"]]
    for owner, count in ("", 2), ("listed:2027002-bruno-lima::", 1):
        [[rows]] = logic(("visits", WORK, {}, [step], {"teacher/marking/week3/owner/2027020-bruno-lima": owner}))
        assert [row["open"] for row in rows] == [[]] * count


def test_whatever_is_in_a_moodle_folder_gives_a_row_and_its_reason(logic):
    clara, joao, ana = moodle.CLASS
    bia, caio, davi = (("Bia", "Reis", "", "b@example.org", "7"), ("Caio", "Reis", "8"), ("Davi", "Reis", "9"))
    claras = hand_in(WORK, "Clarinha", "7")
    files = {
        moodle.folder(clara): claras,
        moodle.folder(joao, "lista.pdf"): b"%PDF",
        moodle.folder(ana): hand_in(WORK, "Ana Page", "3"),
        moodle.folder(bia): hand_in(WORK, "Ana Page", "3"),
        moodle.folder(caio).replace("/", "_"): hand_in(assignment({}, id="week2"), "Caio Reis", "4"),
        moodle.folder(davi).replace("/", "_/"): b"",
    }
    dropped = {"moodle.zip": zipped(files), "cut.json": hand_in(WORK, "Eva Melo", "5")[:-20]}
    sheet = moodle.as_csv(moodle.worksheet("pt-BR", [clara, joao, ana, bia]))
    for rows in visits(logic, {"files": dropped, "list": sheet}, {}):
        assert [(row["name"], row["number"], row["grade"], *row["strays"], *row["open"]) for row in rows] == [
            ("Ana Page", "3", 0),
            ("Bia Reis", "", None, "foreign"),
            ("Caio Reis", "4", None, "other_assignment"),
            ("Davi Reis", "", None, "empty"),
            ("Eva Melo", "5", None, "damaged"),
            ("João D'Ávila", "", None, "not_a_hand_in"),
            ("Maria Clara Lima", "7", 0),
        ]


def test_in_any_class_each_line_and_each_file_is_in_exactly_one_row(logic):
    chance = random.Random(12)

    def somebody():
        surnames = chance.sample(["Lima", "Souza", "de Reis", "S."], chance.randint(0, 2))
        return " ".join([chance.choice(["Ana", "Bia", "Caio"]), *surnames]), str(chance.randint(1001, 1005))

    cases = []
    for _ in range(60):
        listed = sorted({somebody() for _ in range(chance.randint(1, 8))})
        files = {}
        for index in range(chance.randint(0, 12)):
            place = chance.choice(["", f"{somebody()[0]}_{index}_assignsubmission_file/"])
            files[f"{place}{index}.json"] = hand_in(WORK, *somebody(), savedAt=f"2027-03-{index + 1:02}T12:00:00Z")
        text = "\n".join(f"{name};{number};{at}@example.org" for at, (name, number) in enumerate(listed))
        cases.append((listed, files, [{"list": f"Nome;RA;E-mail\n{text}", "files": files}, {}]))
    results = logic(*(("visits", WORK, {}, steps) for *_, steps in cases))
    for (listed, files, _), (rows, reopened) in zip(cases, results, strict=True):
        assert sorted((row["name"], row["number"]) for row in rows if "email" in row) == listed
        assert sum(row["files"] for row in rows) == len(files)
        assert sorted(map(str, reopened)) == sorted(map(str, rows))
