from playwright.sync_api import expect

from tests.support.cells import run

LESSON = """
    ::: {.hidden}
    ```{python}
    three = 3
    ```
    :::
    ```{python}
    #| include: false
    six = 2 * three
    print("setting up")
    ```
    ```{python}
    #| echo: false
    seven = six + 1
    print("seven is", seven)
    ```
    ::: panel-tabset
    ## Words
    See @eq-product.

    ## Code
    $$6 \\times 7$$ {#eq-product}
    ```{python}
    print(six * seven)
    ```
    :::
    """


def test_code_that_is_hidden_or_in_a_closed_tab_is_not_shown_and_still_runs(page, deploy):
    deploy(LESSON)
    page.goto("en/lessons/one/")
    setup, unseen, output_only, plain = page.get_by_test_id("cell").all()
    expect(plain).to_be_hidden()
    page.get_by_role("link", name="Equation 1").click()
    expect(run(plain, "print(six + seven)")).to_have_text("13")
    expect(unseen).to_be_hidden()
    expect(setup).to_be_hidden()
    assert output_only.inner_text().strip() == "seven is 7"
    page.get_by_role("tab", name="Code").press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_have_accessible_name("Words")
