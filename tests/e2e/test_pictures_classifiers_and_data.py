import pytest
from playwright.sync_api import expect

from posteriori.builder.course.folder import BUILT_IN
from posteriori.builder.document.parsing import read_document
from tests.support.cells import run
from tests.support.work import without_python


def test_naive_bayes(page):
    page.goto("en/lessons/naive-bayes/")
    message = page.locator("#cell-type-a-message").get_by_test_id("output")
    expect(message).to_contain_text("P(spam): 84.3%")
    # scikit-learn gives 0.01444.
    for text, verdict in ("Are you free for lunch tomorrow?", "1.4%"), ("", "33.3%"), ("click " * 900, "> 99.9%"):
        message.get_by_label("Your message").fill(text)
        expect(message).to_contain_text(f"P(spam): {verdict}")
    message.get_by_label("Your message").fill(" ".join(f"zebra{number}" for number in range(30)))
    expect(message).to_contain_text("never seen")
    expect(message).to_contain_text("P(spam): 33.3%")

    echoes = page.locator("#cell-echoes").get_by_test_id("output")
    echoes.get_by_role("slider").fill("4")
    expect(echoes).to_contain_text("Naive Bayes says 99.9%")

    penguin = page.locator("#cell-find-a-penguin").get_by_test_id("output")
    penguin.get_by_role("slider", name="Bill").fill("50")
    penguin.get_by_role("slider", name="Flipper").fill("230")
    expect(penguin).to_contain_text("Gentoo > 99.9%")
    expect(run(page.locator("#cell-penguins"))).to_contain_text("82 of 86")
    expect(page.locator("#cell-bare-numpy")).to_contain_text("0.843")


@pytest.mark.parametrize(
    ("language", "score", "swindle"), [("en", "42 of 50", "Hi Mum"), ("pt-BR", "43 de 50", "Oi mãe")]
)
def test_the_held_out_score_is_the_one_that_the_prose_quotes(page, language, score, swindle):
    without_python(page).goto(f"{language}/lessons/naive-bayes/")
    output = page.locator("#cell-held-out").get_by_test_id("output")
    expect(output).to_contain_text(score)
    expect(output.get_by_role("row").filter(has_text=swindle)).to_contain_text("spam")


def test_your_data(page):
    page.goto("pt-BR/lessons/your-data/")
    class_so_far = page.locator("#cell-row-by-row").get_by_test_id("output")
    for students, verdict in ("0", "50%"), ("80", "95%"):
        class_so_far.get_by_role("slider").fill(students)
        expect(class_so_far).to_contain_text(f"P(maior com monitoria): {verdict}")

    look = page.locator("#cell-look").get_by_test_id("output")
    expect(look).to_contain_text("77 valores, 3 em branco")
    look.get_by_role("combobox").select_option("grupo")
    expect(look).to_contain_text("monitoria: 30")
    expect(page.locator("#cell-rate").get_by_test_id("output")).not_to_contain_text("Não confie")
    expect(page.get_by_test_id("output").filter(has_text="linhas vizinhas")).to_have_count(0)

    heights = "Medidas da turma\nNome;Altura média\nA;1,60\nB;1,70\nC;\nD;1,80\nE;1,65\nF;1,75\n".encode("cp1252")
    files = page.get_by_test_id("files").first
    files.locator("input[type=file]").set_input_files({"name": "minha.csv", "mimeType": "text/csv", "buffer": heights})
    expect(files).to_contain_text("minha.csv")
    code = {cell.id: cell.code for cell in read_document(BUILT_IN / "lessons/pt-BR/your-data.qmd").cells}
    run(page.locator("#cell-load"), code["load"].replace("turma.csv", "minah.csv"), ends="error")
    mistyped = run(page.locator("#cell-proportion"), ends="error")
    expect(mistyped).to_contain_text("não rodou")
    expect(mistyped).not_to_contain_text("55 de 80")
    expect(run(page.locator("#cell-load"), code["load"].replace("turma.csv", "minha.csv"))).to_contain_text("6 linhas")
    run(page.locator("#cell-mean-model"), code["mean-model"].replace("4, 10", "1, 2"))
    mean = run(page.locator("#cell-mean"), code["mean"].replace('"sono"', '"Altura média"'))
    expect(mean).to_contain_text("Média de 5 valores: 1,69")
    expect(mean).to_contain_text("acima, termina em erro")
    expect(page.locator("#cell-rate").get_by_test_id("output")).not_to_contain_text("215")
    expect(look).to_contain_text("5 valores, 1 em branco")
    expect(look).to_contain_text("Nome")
    expect(look).not_to_contain_text("semanas")


def test_a_penguin_added_on_the_chart_reaches_the_posterior(page):
    page.goto("en/lessons/normal/")
    bells = page.locator("#cell-contours").get_by_test_id("output")
    bells.get_by_role("button", name="Add").click()
    expect(bells).to_contain_text("after 4 penguins")
    expect(bells.get_by_test_id("chart")).to_have_count(1)
