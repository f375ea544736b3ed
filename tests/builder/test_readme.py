"""The README's commands and example, and the manual's links. `pip install` is in test_installed.py."""

import os
import re
import shlex
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")


def test_the_first_command_serves_the_site():
    assert "python build.py  " in README
    pipes = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([sys.executable, "build.py"], cwd=ROOT, **pipes) as process:
        try:
            url = next(found[0] for line in process.stdout if (found := re.search(r"http://127\S+/", line)))
            with urllib.request.urlopen(f"{url}pt-BR/lessons/grid/") as response:
                assert "McElreath" in response.read().decode()
        finally:
            os.killpg(process.pid, signal.SIGTERM) if hasattr(os, "killpg") else process.terminate()


def test_the_commands_for_a_course_make_a_site(tmp_path):
    for command in re.findall(r"^posteriori .*", README, re.MULTILINE):
        subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, check=True)
    assert (tmp_path / "site/index.html").is_file()


def test_the_example_prints_what_it_says(capsys):
    [example] = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]


def test_every_link_in_the_manual_leads_somewhere_and_every_page_is_listed():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"^(`{3,}).*?^\1|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
        for link in re.findall(r"\]\((?!https:)([^)#]+)", prose):
            assert (page.parent / link).exists(), (page.name, link)
        assert page.name == "README.md" or f"docs/{page.name}" in README
