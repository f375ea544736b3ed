"""`{{< guessed NAME answer="71" >}}` shows a guess made further up the page, beside the answer if one is given."""

from posteriori.builder.render.document_html import Page
from posteriori.builder.render.guesses import Scale, read_arguments
from posteriori.builder.render.site import render_template
from posteriori.builder.support.errors import BuildError, say, suggestion


def render(argument: str, page: Page) -> str:
    name, settings = read_arguments("guessed", argument, ("answer",))
    if name not in page.guesses:
        raise BuildError(say("guess.not_asked", name=name) + suggestion(name, page.guesses))
    guess = page.guesses[name]
    answer = guess.position(settings["answer"]) if settings else None
    return render_template("guessed.html", page.language, name=name, answer=answer, has_scale=isinstance(guess, Scale))
