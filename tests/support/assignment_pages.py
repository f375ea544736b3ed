"""What a teacher and a student do on their pages, in the course of tests/e2e/assignments."""

import csv

from tests.support.assignments import (
    response,
    variant,
)
from tests.support.work import press

RIGHT_CODE = "def mean(k, n):\n    return (k + 1) / (n + 2)"


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def marks(page, name="CSV for English", separator=","):
    lines = downloaded(page, name).decode("utf-8-sig").splitlines(keepends=True)
    return list(csv.reader(lines, delimiter=separator))


def drop(page, files):
    listed = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.locator("#hand-ins").set_input_files(listed)


def sign_in(page, name, number):
    page.locator("#name").fill(name)
    page.locator("#number").fill(number)
    page.locator("#number").press("Enter")


def posterior(spam, hit):
    return spam * hit / (spam * hit + (1 - spam) * 0.05)


def right(work, number, exercise):
    value = exercise["variants"][variant(work, number, exercise)]["fields"][0]["value"]
    return response(exercise, typed=[f"{value:.4f}"], language="en")


def rule(page, student, column, label, value, comment=""):
    page.get_by_test_id("student").filter(has_text=student).get_by_role("button").nth(column).click()
    page.get_by_label(label).fill(value)
    page.get_by_label("Comment", exact=True).first.fill(comment)
    page.keyboard.press("Escape")
