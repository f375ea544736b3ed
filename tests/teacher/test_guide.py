"""The examples of the teacher's guide and of docs/{courses,assignments}.md, used as a reader would use them."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from posteriori.builder.build import make_site
from posteriori.builder.course.folder import load_course
from posteriori.builder.document.parsing import read_document
from posteriori.builder.document.tree import walk
from posteriori.builder.targets.pages.teacher_guide import SOURCES
from pycore.language import LANGUAGES
from tests.support.courses import notebook, page_of, write_files, write_flat_course

DOCS = Path(__file__).parents[2] / "docs"
COMMAND = shutil.which("posteriori", path=sysconfig.get_path("scripts"))


def examples(path, kind):
    blocks = walk(read_document(path).blocks)
    return [textwrap.dedent(node.text) + "\n" for node in blocks if (node.kind, node.name) == ("code_block", kind)]


def guides_files(language):
    kinds = {"lessons/01-spam.md": "markdown", "exercises/spam.py": "python"}
    return {name: examples(SOURCES / f"{language}.md", kind)[0] for name, kind in kinds.items()}


def follow(lines, folder, page, added=None):
    """Types the commands, with `folder` as home and `added` written into the course. Gives the page that was served."""
    home = folder
    for line in lines:
        program, *words = [word.replace("~", str(home)) for word in shlex.split(line, comments=True)]
        assert program in ("cd", "posteriori")
        if program == "cd":
            folder = write_files(folder / words[0], added or {})
        elif words != ["serve"]:
            subprocess.run([COMMAND, *words], cwd=folder, check=True)
        else:
            options = {"cwd": folder, "stdout": subprocess.PIPE, "env": os.environ | {"PYTHONUTF8": "1"}}
            with subprocess.Popen([COMMAND, "serve", "--port=0"], **options) as server:
                try:
                    url = re.search(rb"http://\S+", server.stdout.readline())[0].decode()
                    served = build_opener(ProxyHandler({})).open(url + page).read().decode()
                finally:
                    server.terminate()
    return served


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guides_commands_serve_its_lesson_and_exercise(language, tmp_path):
    lines = examples(SOURCES / f"{language}.md", "sh")[0].splitlines()
    assert lines[2] == "pip install ."  # tests/builder/test_installed.py goes that far.
    page = follow([*lines[3:], "posteriori check"], tmp_path, f"{language}/lessons/01-spam/", guides_files(language))
    assert '"kind":"chart"' in page
    assert re.search("30%.*60%", page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guides_three_files_make_a_course(language, tmp_path):
    path = SOURCES / f"{language}.md"
    course = load_course(write_files(tmp_path, guides_files(language) | {"course.toml": examples(path, "toml")[0]}))
    assert (course.languages, course.lessons, course.takes_builtin_exercises) == ([language], ["01-spam", "grid"], True)
    guide = read_document(path)
    assert set(re.findall(r"\]\(#(.*?)\)", path.read_text("utf-8"))) <= {heading.id for heading in guide.headings}


def test_the_manuals_commands_serve_a_new_course(tmp_path):
    lines = examples(DOCS / "courses.md", "sh")[0].splitlines()
    assert "Posterior mean: 0.70" in follow(lines, tmp_path, "en/lessons/01-coin/")


def test_the_manuals_settings_are_accepted(tmp_path):
    files = ["lessons/01-intro.md", "pages/syllabus.md", "data/coins.csv", "survey/2024.csv", "references.bib"]
    settings = examples(DOCS / "courses.md", "toml")[0]
    write_files(tmp_path, dict.fromkeys(files, "") | {"course.toml": settings, "lessons/02-priors.ipynb": notebook()})
    course = load_course(tmp_path)
    assert (course.lessons, course.pages) == (["01-intro", "grid", "02-priors"], ["syllabus", "glossary"])
    assert course.packages == ["sympy", "empiricaldist==0.10.0"]


def test_the_manuals_lesson_builds_and_its_snippet_leads_to_its_cell(tmp_path):
    files = {
        "lessons/grid.qmd": examples(DOCS / "lessons.md", "markdown")[0],
        "exercises/spam.py": examples(DOCS / "exercises.md", "python")[0],
        "references.bib": "@book{mcelreath2020, author={McElreath, Richard}, title={Rethinking}, year={2020}}",
    }
    site = make_site(write_flat_course(tmp_path, files))
    assert site.document("lessons", "grid", "en").findings == []
    assert "McElreath" in page_of(site, "grid")
    url = urlsplit(re.search(r'src="(.*?)"', examples(DOCS / "courses.md", "html")[0])[1])
    embed = site.files[url.path.removeprefix("/COURSE/") + "index.html"].decode()
    assert f'data-embed="{url.query.removeprefix("show=")}"' in embed


def test_the_manuals_hand_in_is_read_whole(logic):
    work, hand_in = map(json.loads, examples(DOCS / "assignments.md", "json"))
    [taken] = logic(("take", {"ana.json": json.dumps(hand_in | {"assignment": work}).encode()}))
    [received] = taken["received"]
    assert (received["assignment"], received["responses"]) == (work, hand_in["responses"])
