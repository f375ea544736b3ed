import json
import struct
import zipfile

from tests.support.assignments import as_text, assignment, hand_in, zipped

WORK = assignment({"spam": 1})
GOOD = hand_in(WORK, "Ana Conceição", "1")
MB = 2**20


def outcome(logic, files):
    [result] = logic(("take", files))
    return [each["file"] for each in result["received"]], {each["file"]: each["reason"] for each in result["refused"]}


def test_each_bad_file_gets_its_reason_and_stops_nothing(logic):
    answer = {"exercise": "spam", "fingerprint": "", "attempts": 0, "hints": 0, "answer": {"kind": "code", "code": 7}}
    bad = {
        "cut.json": (GOOD[:-20], "damaged"),
        "empty.json": (b"", "empty"),
        "list.json": (b"[1]", "not_a_hand_in"),
        "null.json": (b"null", "not_a_hand_in"),
        "essay.pdf": (b"%PDF", "not_a_hand_in"),
        "future.json": (hand_in(WORK, "Ana", "1", version=99), "other_version"),
        "nobody.json": (hand_in(WORK, " ", "1"), "no_student"),
        "answer.json": (hand_in(WORK, "Ana", "1", [answer]), "damaged"),
        "points.json": (hand_in(assignment({"spam": -1}), "Ana", "1"), "damaged"),
        "date.json": (hand_in(assignment({"spam": 1}, due="2027-13-45"), "Ana", "1"), "damaged"),
        "large.json": (GOOD + b" " * 5 * MB, "too_large"),
        "cut.zip": (zipped({"a.json": GOOD})[:-30], "bad_zip"),
    }
    resaved = b"\xef\xbb\xbf" + json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n").encode()
    good = {"a.json": GOOD, "a (1).JSON.txt": resaved}
    received, refused = outcome(logic, {name: content for name, (content, _) in bad.items()} | good)
    assert received == list(good)
    assert refused == {name: reason for name, (_, reason) in bad.items()}


def test_moodles_zip_with_what_students_put_in_it(logic, monkeypatch):
    files = {
        "Ana Conceição_11_assignsubmission_file/": b"",
        "Ana Conceição_11_assignsubmission_file/a.json": GOOD,
        "Bia_12_assignsubmission_file/b.zip": zipped({"b.json": GOOD, "__MACOSX/._b.json": b"x"}),
        "Caio_13_assignsubmission_file/c.docx": zipped({"document.xml": b"<a/>"}),
        "Davi_14_assignsubmission_file/d.zip": zipped({"again.zip": zipped({"d.json": GOOD})}),
    }
    forms = [zipped(files), zipped(files, zipfile.ZIP_STORED)]
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    for form in [*forms, zipped(files)]:
        received, refused = outcome(logic, {"m.zip": form})
        assert received == [
            "m.zip/Ana Conceição_11_assignsubmission_file/a.json",
            "m.zip/Bia_12_assignsubmission_file/b.zip/b.json",
        ]
        assert list(refused.values()) == ["not_a_hand_in", "nested_zip"]


def test_hand_ins_pasted_into_moodles_online_text_or_an_email(logic):
    page = "<!DOCTYPE html><html><body><p>{}</p></body></html>".format(as_text(GOOD).replace("\n", "<br>"))
    email = f"Professora,\n{as_text(GOOD)}\n> {as_text(hand_in(WORK, 'Bia', '2'))}\n{as_text(GOOD)[:90]}"
    files = {"Ana_11_assignsubmission_onlinetext/onlinetext.html": page.encode(), "email.txt": email.encode()}
    [result] = logic(("take", files))
    assert [each["student"]["name"] for each in result["received"]] == ["Ana Conceição", "Ana Conceição", "Bia"]
    assert [each["reason"] for each in result["refused"]] == ["damaged"]


def test_limits_count_what_is_inside_zips(logic):
    def understated(size):
        liar = bytearray(zipped({"a.json": GOOD, "b.json": b" " * size}))
        struct.pack_into("<I", liar, liar.rindex(b"PK\x01\x02") + 24, 100_000)
        return bytes(liar)

    zips = {
        "many.zip": zipped({f"{index}.json": b"" for index in range(2001)}),
        "much.zip": zipped({f"{index}.json": b" " * 5 * MB for index in range(21)}),
        "large.zip": zipped({"a.json": GOOD, "b.json": b" " * 6 * MB}),
        "liar.zip": understated(20 * MB),
        "small-liar.zip": understated(MB),
    }
    received, refused = outcome(logic, zips)
    assert received == ["large.zip/a.json"]
    assert refused == {
        "many.zip": "too_many",
        "much.zip": "too_much",
        "large.zip/b.json": "too_large",
        "liar.zip": "forged_zip",
        "small-liar.zip": "forged_zip",
    }
    assert logic(("take", {f"{index}.json": b"" for index in range(2001)})) == ["too_many"]
    assert len(outcome(logic, {"full.zip": zipped({f"{index}.json": GOOD for index in range(2000)})})[0]) == 2000
