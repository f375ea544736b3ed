"""course.toml and the folder around it."""

import unicodedata
from pathlib import Path

import pytest

from posteriori.builder.build import make_site
from posteriori.builder.course import data_files
from posteriori.builder.course.folder import BUILT_IN, TAKEN_ADDRESSES, load_course
from posteriori.builder.support.errors import BuildError
from tests.support.courses import notebook, write_files, write_flat_course

HEAD = 'format = 1\ntitle = "T"\nlanguages = ["en"]\n'


def test_three_lines_and_a_folder_of_lessons_are_a_course(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Aula 2 - Introdução.qmd")
    names = ["Aula 10.md", decomposed, "_draft.md", "README.md", "~$Aula 10.md", "figure.png"]
    files = {f"lessons/{name}": "Text" for name in names} | {
        "data/a.csv": "1",
        "data/.DS_Store": "",
        "pages/about.md": "",
    }
    course = load_course(write_flat_course(tmp_path, files, language="pt_br"))
    assert course.languages == ["pt-BR"]
    assert course.lessons == ["aula-2-introducao", "aula-10"]
    assert course.pages == ["about"]
    assert [file.name for file in course.data] == ["a.csv"]
    assert course.exercise_folders() == [tmp_path / "exercises"]


def test_lessons_are_listed_by_name_file_or_path_and_the_rest_are_named(tmp_path):
    names = ["lessons/Ação.md", "lessons/b.qmd", "lessons/b.md", "week 3/index.qmd"]
    listed = "lessons = ['B.qmd', 'week 3\\index.qmd', 'ação']"
    course = load_course(write_flat_course(tmp_path, dict.fromkeys(names, "Text"), listed))
    assert course.lessons == ["b", "week-3", "acao"]
    assert course.source("lessons", "b", "en").name == "b.qmd"
    assert [note.place for note in course.notes] == [str(tmp_path / "lessons/b.md")]


def test_lessons_in_sub_folders_are_found_in_order(tmp_path):
    names = ["Week 10/c.md", "Week 2/index.qmd", "Week 2/b.md", "Week 2/intro.md", "intro.md", "en/Week 3/deep/d.md"]
    aside = ["_old/x.md", "Week 2/_part.qmd", "Week 2/.ipynb_checkpoints/b.ipynb", "Week 2/README.md", "pt-BR/e.md"]
    write_flat_course(tmp_path, {f"lessons/{name}": "Text" for name in names + aside})
    course = load_course(tmp_path)
    assert course.lessons == ["intro", "week-2", "b", "week-2-intro", "d", "c"]
    assert [Path(note.place).name for note in course.notes] == ["intro.md", "pt-BR"]

    listed = "lessons = ['c', 'Week 2/intro', 'lessons/Week 2/b.md', 'intro', 'week 2']"
    course = load_course(write_flat_course(tmp_path, {}, listed))
    assert course.lessons == ["c", "week-2-intro", "b", "intro", "week-2"]
    assert course.source("lessons", "intro", "en") == tmp_path / "lessons/intro.md"
    assert "d.md" in [Path(note.place).name for note in course.notes]


def test_a_draft_is_only_for_its_author(tmp_path):
    draft = "---\r\ntitle: Xyzzy\r\ndraft: true # until Monday\r\n---\r\nXyzzy"
    files = {
        "lessons/a.md": "---\ndraft: false\n---\ndraft: true",
        "lessons/b.qmd": draft,
        "lessons/c.ipynb": notebook(("raw", draft)),
        "pages/index.md": draft,
        "pages/exam.md": draft,
    }
    site = make_site(write_flat_course(tmp_path, files))
    assert (site.course.lessons, site.course.pages, len(site.course.notes)) == (["a"], [], 4)
    assert not [name for name, content in site.files.items() if isinstance(content, bytes) and b"Xyzzy" in content]
    assert load_course(tmp_path, with_drafts=True).lessons == ["a", "b", "c"]


def test_a_lesson_outside_the_language_folders_serves_both(tmp_path):
    files = dict.fromkeys(["lessons/a.md", "lessons/pt-BR/a.md"], "Text")
    course = load_course(write_files(tmp_path, files | {"course.toml": HEAD.replace('"en"', '"en", "pt-BR"')}))
    assert [course.source("lessons", "a", each).parent.name for each in course.languages] == ["lessons", "pt-BR"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_saved_on_windows(tmp_path, encoding):
    settings = HEAD.replace('"T"', '"Inferência"').replace("\n", "\r\n").encode(encoding)
    assert load_course(write_files(tmp_path, {"course.toml": settings, "lessons/a.md": ""})).titles == {
        "en": "Inferência"
    }


def test_packages_come_from_pyodide_or_pinned_from_pypi(tmp_path):
    course = load_course(
        write_flat_course(tmp_path, {"lessons/a.md": ""}, 'packages = ["SymPy", "empiricaldist == 0.10.0"]')
    )
    assert course.packages == ["sympy", "empiricaldist==0.10.0"]


def test_a_built_in_lesson_brings_its_exercises_and_only_the_data_that_it_needs(tmp_path):
    course = load_course(write_flat_course(tmp_path, {"data/penguins.csv": "mine"}, 'lessons = ["builtin:grid"]'))
    data = {file.name: file.content for file in course.data}
    assert course.exercise_folders() == [BUILT_IN / "exercises", tmp_path / "exercises"]
    assert "land-110m.json" in data  # Named only by a module that the lesson imports.
    assert data["penguins.csv"] == b"mine"


def test_the_built_in_lessons_together_bring_all_the_built_in_data(tmp_path):
    built_in = load_course(BUILT_IN)
    settings = HEAD.replace('"en"', '"en", "pt-BR"') + f"lessons = {[f'builtin:{slug}' for slug in built_in.lessons]}"
    course = load_course(write_files(tmp_path, {"course.toml": settings}))
    assert {file.name for file in course.data} == {file.name for file in built_in.data}


def test_no_page_of_the_sites_own_can_replace_a_teachers(site):
    folders = {name.split("/")[1] for name in site.files if name.startswith("en/") and name.count("/") > 1}
    assert folders <= {*TAKEN_ADDRESSES, *site.course.pages, "slides", "practice"}  # Practice moves aside.
    assert "en/slides/index.html" not in site.files  # So a teacher's page called "slides" keeps its address.


def test_a_data_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(data_files, "MOST_BYTES", 3)
    with pytest.raises(BuildError, match=r"big\.csv is over the limit"):
        load_course(write_flat_course(tmp_path, {"lessons/a.md": "", "data/big.csv": "1234"}))


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        (HEAD + "lessons = [“a”]", 4, "straight quotes"),
        (HEAD + 'lessons = ["a"', 4, "not valid TOML"),
        (HEAD.replace("1", "2"), 1, "later Posteriori"),
        (HEAD.replace("format = 1\n", ""), 1, "`format = 1`"),
        (HEAD.replace('"T"', "3"), 2, '`title = "Bayes"`'),
        (HEAD.replace('"T"', '{ pt-BR = "T" }'), 2, "no title in en"),
        (HEAD.replace("languages", "language"), 3, "Did you mean `languages`?"),
        (HEAD.replace('"en"', '"fr"'), 3, "`fr` is not one of"),
        (HEAD.replace('"en"', ""), 3, "`languages = ["),
        (HEAD + "[course]\nx = 1", 4, "no setting `course`"),
        (HEAD + "lessons = [1]", 4, "`lessons = ["),
        (HEAD + 'lessons = ["intr"]', 4, "Did you mean `intro`?"),
        (HEAD + 'lessons = ["grid"]', 4, "Did you mean `builtin:grid`?"),
        (HEAD + 'lessons = ["builtin:globe"]', 4, "Choose among: base-rate"),
        (HEAD + 'lessons = ["intro", "Intro.md"]', 4, "both be at `intro/`"),
        (HEAD + 'pages = ["twin"]', 4, "same address"),
        (HEAD + 'pages = ["teacher.md"]', 4, "the site uses itself"),
        (HEAD + 'pages = []\ndata = ["a.csv"]', 5, "Did you mean `data/a.csv`?"),
        (HEAD + 'pages = []\ndata = ["."]', 5, "whole folder"),
        (HEAD + 'pages = []\ndata = ["data", "old/a.csv"]', 5, "Two different data files"),
        (HEAD + 'pages = []\ndata = [{ file = "a.csv" }]', 5, "`data = ["),
        (HEAD + 'pages = []\ndata = [{ path = "a", pypi = "b" }]', 5, "exact version"),
        (HEAD + 'pages = []\npackages = ["empiricaldist>=0.9"]', 5, "`empiricaldist==1.2.3`"),
        (HEAD + 'pages = []\npackages = ["PyMC==5.28"]', 5, "`Model`"),
        (HEAD + 'pages = []\nbibliography = "refs.bib"', 5, "`refs.bib` is not in"),
        (HEAD + 'pages = []\nbuiltin_exercises = "yes"', 5, "`builtin_exercises = true`"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, settings, line, words):
    names = ["lessons/intro.md", "pages/twin.md", "pages/twin.qmd", "teacher.md", "data/a.csv", "old/a.csv"]
    with pytest.raises(BuildError) as raised:
        load_course(write_files(tmp_path, {name: name for name in names} | {"course.toml": settings}))
    assert f"course.toml:{line}: " in str(raised.value)
    assert words in str(raised.value)
