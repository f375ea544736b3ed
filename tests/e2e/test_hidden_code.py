from playwright.sync_api import expect

from tests.support.cells import run

LESSON = """
    ```{python}
    #| include: false
    six = 6
    print("setting up")
    ```
    ```{python}
    #| echo: false
    seven = six + 1
    print("seven is", seven)
    ```
    ```{python}
    print(six * seven)
    ```
    """


def test_code_that_the_author_hides_is_not_shown_and_still_runs(page, deploy):
    deploy(LESSON)
    page.goto("en/lessons/one/")
    unseen, output_only, plain = page.get_by_test_id("cell").all()
    expect(run(plain, "print(six + seven)")).to_have_text("13")
    expect(unseen).to_be_hidden()
    assert output_only.inner_text().strip() == "seven is 7"
