"""Each lesson's slides: a small page, whose script fetches the lesson and cuts it up (app/src/features/slides)."""

from posteriori.builder.document.front_matter import as_list
from posteriori.builder.document.parsing import Document
from posteriori.builder.render.site import Site


def write(site: Site, language: str) -> None:
    for slug in site.course.lessons:
        document = site.document("lessons", slug, language)
        site.add_page(
            language,
            f"slides/{slug}/",
            "slides.html",
            title=document.title,
            scripts=["slides"],
            messages=("slides",),
            lesson=f"lessons/{slug}/",
            deck=_deck_settings(document) if document.is_deck else None,
            footer=document.setting("footer", "") if document.is_deck else "",
        )


def stand_ins(site: Site) -> dict[str, str]:
    """For each slides page that need not be stored for offline use, the one that does the same job."""
    alike: dict[str, list[str]] = {}
    for language in site.course.languages:
        for slug in site.course.lessons:
            if not site.document("lessons", slug, language).is_deck:
                alike.setdefault(language, []).append(f"{language}/slides/{slug}/")
    return {path: first for first, *others in alike.values() for path in others}


def _deck_settings(document: Document) -> dict[str, object]:
    level = document.setting("slide-level", 2)
    return {
        "slideLevel": level if isinstance(level, int) else 2,
        "incremental": document.setting("incremental", False) is True,
        "smaller": document.setting("smaller", False) is True,
        "institutes": [str(name) for name in as_list(document.setting("institute", None))],
    }
