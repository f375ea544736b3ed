"""A lesson on a phone, when Python is late, busy or gone."""

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.cells import run, type_code

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LESSON = """
```{python}
from pycore import interact
interact(lambda k=1: print("k is", k), k=(0, 9))
```

```{python}
first = 1
```

PADDING

```{python}
from pycore import Odds, Pmf
display(Pmf({"A": 0.4, "B": 0.35, "C": 0.25}).update([0.02, 0.03, 0.05]).table())
Odds(1, 49).update(18).update(10.625).table()
```
""".replace("PADDING", "Text.\n\n" * 40)


def test_a_slider_moved_early_a_cell_out_of_sight_and_a_crash(new_page, deploy):
    deploy(LESSON, languages=("pt-BR",))
    page, held = new_page(**PHONE), []
    page.context.route("**/packs/**", lambda route: held.append(route))
    page.goto("pt-BR/lessons/one/")
    picture, upper, lower = page.get_by_test_id("cell").all()
    expect(lower.get_by_role("table")).to_have_count(2)
    assert lower.locator(".scrolls").evaluate_all("(all) => all.every((it) => it.scrollWidth <= it.clientWidth)")

    for value in "5", "7":
        picture.get_by_role("slider").fill(value)
    expect(picture).to_have_attribute("data-state", "running")
    page.context.route("**/packs/**", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(picture.get_by_test_id("output")).to_contain_text("k is 7")

    type_code(upper, "first = input('Quanto?')")
    upper.get_by_test_id("run").click()
    expect(upper.get_by_label("Quanto?")).to_be_focused()
    lower.get_by_test_id("run").click()
    expect(lower).to_contain_text("Executando antes a célula 2")
    lower.get_by_role("button", name="Ver qual").click()
    expect(upper.get_by_label("Quanto?")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(lower).to_have_attribute("data-state", "done")
    run(upper, "first = 2")
    expect(upper).to_contain_text("Rodou, sem saída")

    crash = "with open('a.txt', 'w') as file: file.write('kept')\nimport os\nos.abort()"
    expect(run(upper, crash, ends="error")).to_contain_text("O Python travou")
    expect(run(picture, "print(open('a.txt').read())")).to_contain_text("kept")
    page.reload()
    expect(upper.get_by_test_id("editor")).to_contain_text("os.abort()")


def test_the_masthead_takes_one_row_and_its_menu_needs_no_script(new_page):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto("pt-BR/licences/")
    assert page.get_by_role("banner").bounding_box()["height"] < 60
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("link", name="Laboratório").tap()
    expect(page.get_by_test_id("cell")).to_be_visible()


def test_the_open_menu_is_accessible(new_page):
    page = new_page(**PHONE)
    page.goto("pt-BR/licences/")
    page.get_by_role("button", name="Menu").tap()
    assert violations(page) == []
