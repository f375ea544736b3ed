"""The site is published again while a student and her teacher have their pages open."""

import shutil

from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.assignment_pages import downloaded, drop, marks, sign_in
from tests.support.assignments import assignment, fragment, open_for_marking
from tests.support.work import press, without_python


def test_nobody_is_marked_on_what_she_did_not_see(new_page, server, course, tmp_path):
    work = assignment({"ratios": 1, "half": 1}, version=2)
    student, teacher = without_python(new_page()), without_python(new_page())
    student.goto(f"en/assignment/{fragment(work)}")
    sign_in(student, "Ana Souza", "1")
    student.get_by_label("9", exact=True).check()
    student.get_by_test_id("answer").last.fill("0.25")
    open_for_marking(teacher, work)
    drop(teacher, {"ana.json": downloaded(student, "Download my hand-in")})
    assert marks(teacher)[1][2:4] == ["0", "0"]
    teacher.evaluate("window.print = () => {}")
    teacher.get_by_role("button", name="Print", exact=True).click()
    teacher.locator("#class-list").fill("Ana Souza\t1")
    press(teacher, "Print the worksheets")
    expect(teacher.get_by_test_id("worksheet")).to_have_count(1)

    source = shutil.copytree(course, tmp_path / "course") / "exercises/spam.py"
    swapped = source.read_text("utf-8").replace(
        'Option("20", right=True), Option("9"', 'Option("9", right=True), Option("20"'
    )
    source.write_text(swapped.replace("answer=0.5", "answer=0.25"), "utf-8")
    build(tmp_path / "course", tmp_path / "site")
    server.sites["course"] = tmp_path / "site"

    press(teacher, "Print the key")
    expect(teacher.get_by_test_id("key")).to_contain_text("changed after you printed the worksheets: 1, 2")
    student.reload()
    sign_in(student, "Ana Souza", "1")
    teacher.get_by_role("button", name="Mark", exact=True).click()
    drop(teacher, {"again.json": downloaded(student, "Download my hand-in")})
    expect(teacher.get_by_label("against the current version")).to_have_count(2)
    for box in teacher.get_by_label("against the current version").all():
        box.check()
    assert marks(teacher)[1][2:4] == ["", "1"]
    press(teacher, "answers that need you (1)")
    review = teacher.get_by_test_id("review")
    seen, chosen = (review.locator(".as-typed").nth(at).inner_text() for at in (0, 1))
    assert f"{chosen}) 9" in seen
    expect(review).not_to_contain_text("Expected")
