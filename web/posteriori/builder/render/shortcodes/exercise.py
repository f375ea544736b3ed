"""`{{< exercise ID >}}` shows an exercise of the course, with its own figures."""

from markupsafe import Markup

from posteriori.builder.render.document_html import Page
from posteriori.builder.render.exercise_pages import published_exercises
from posteriori.builder.support.errors import BuildError, suggestion
from posteriori.builder.support.messages import message
from pycore.language import get_language


def render(argument: str, page: Page) -> str:
    exercises = published_exercises(page.site)[page.language]
    exercise = exercises.get(argument)
    if exercise is None:
        raise BuildError(message("exercise.unknown", get_language(), id=argument) + suggestion(argument, exercises))
    page.scripts.append("exercises")
    html = exercise.opening(exercise.data["markup"])
    return Markup('<div data-exercise-asset="{}">{}</div>').format(exercise.url, html)
