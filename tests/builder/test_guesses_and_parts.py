import pytest

from posteriori.builder.course.folder import load_course
from posteriori.builder.render.document_html import Page
from posteriori.builder.render.guesses import Options, Scale, read_guess
from posteriori.builder.render.shortcodes import guess, guessed
from posteriori.builder.support.errors import BuildError
from tests.support.courses import write_flat_course


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ('a from=0 to=100 unit="%"', Scale(0, 100, 1, "%")),
        ("a from=-1 to=1.5", Scale(-1, 1.5, 0.1, "")),
        ("a to=50 from=0 step=0.5 unit='g of salt'", Scale(0, 50, 0.5, "g of salt")),
        ('a options="Yes|No | It\'s p = 1"', Options(["Yes", "No", "It's p = 1"])),
    ],
)
def test_a_guess_is_read(argument, expected):
    assert read_guess(argument) == ("a", expected)


@pytest.mark.parametrize(
    ("shortcode", "argument", "message"),
    [
        (guess, "", "Write {{< guess NAME from"),
        (guess, "from=0 to=1", "Write"),
        (guess, 'c options="Yes | No', "Write"),
        (guess, 'c from=0 to=1 options="Yes | No"', "Write"),
        (guess, "c form=0 to=1", "no setting “form”.*from"),
        (guess, "c from=0 to=1,000", "decimal point"),
        (guess, "c from=1 to=1", "less than"),
        (guess, "c from=0 to=1 step=0", "step"),
        (guess, 'c options="Yes | Yes"', "different options"),
        (guess, "water from=0 to=1", "already has"),
        (guessed, "watr", "comes before.*water"),
        (guessed, "water answer=101", "outside"),
        (guessed, 'grows answer="yes"', "not one of"),
    ],
)
def test_a_mistake_in_a_guess_is_named(shortcode, argument, message):
    page = Page(None, "en", "lessons/one/")
    guess.render("water from=0 to=100", page)
    guess.render('grows options="Yes | No"', page)
    with pytest.raises(BuildError, match=message):
        shortcode.render(argument, page)


def test_options_stay_text():
    assert "<b>" not in guess.render('a options="<b>x</b> | y"', Page(None, "en", ""))


def course_with(folder, parts):
    return load_course(
        write_flat_course(folder, {f"lessons/{name}.md": "Text." for name in "abcd"}, f"parts = {parts}")
    )


def test_parts_group_the_lessons_that_are_published(tmp_path):
    course = course_with(
        tmp_path, '[{title = "One", lessons = ["later"]}, {title = {en = "Two"}, lessons = ["c", "b"]}]'
    )
    parts = [(part.number, part.titles, part.lessons) for part in course.parts]
    assert parts == [(None, {}, ["a"]), (2, {"en": "Two"}, ["b", "c"]), (None, {}, ["d"])]
    assert [(note.level, "“later”" in note.text) for note in course.notes] == [("note", True)]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ('["a"]', "parts = "),
        ('[{title = 1, lessons = ["a"]}]', "parts = "),
        ('[{title = {pt = "Um"}, lessons = ["a"]}]', "title"),
        ('[{title = "One", lessons = ["a", "c"]}]', "“c” is not next to"),
        ('[{title = "One", lessons = ["a"]}, {title = "Two", lessons = ["a"]}]', "two parts"),
    ],
)
def test_a_mistake_in_the_parts_is_named_with_its_line(tmp_path, parts, message):
    with pytest.raises(BuildError, match=f"course.toml:4: .*{message}"):
        course_with(tmp_path, parts)
