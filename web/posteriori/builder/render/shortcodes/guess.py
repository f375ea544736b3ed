"""`{{< guess NAME from=0 to=100 unit="%" >}}` or `{{< guess NAME options="Yes | No" >}}` takes the reader's guess."""

from dataclasses import asdict
from pathlib import PurePosixPath

from posteriori.builder.render.document_html import Page
from posteriori.builder.render.guesses import read_guess
from posteriori.builder.render.site import render_template
from posteriori.builder.support.errors import BuildError, say


def render(argument: str, page: Page) -> str:
    name, guess = read_guess(argument)
    if name in page.guesses:
        raise BuildError(say("guess.twice", name=name))
    page.guesses[name] = guess
    page.scripts.append("guess")
    # A lesson shares its guesses with its slides, and with itself in another language.
    key = f"guess/{PurePosixPath(page.path).name}/{name}"
    return render_template("guess.html", page.language, name=name, guess=asdict(guess) | {"key": key})
