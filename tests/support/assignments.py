"""Hand-in files, written from docs/assignments.md rather than by the page, and the zips that they arrive in."""

import base64
import io
import json
import re
import zipfile
import zlib

from playwright.sync_api import expect


def assignment(items, **changes):
    """`items` gives the points by exercise id."""
    listed = [{"exercise": exercise, "points": points} for exercise, points in items.items()]
    blank = {"instructions": "", "due": "", "feedback": False, "solutions": False}
    return {"version": 1, "id": "week3", "title": "Week 3", **blank, "items": listed, **changes}


def fragment(assignment):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(assignment).encode()))
    return f"#assignment=1.{packed.decode().rstrip('=')}"


def variant(assignment, number, exercise):
    others = len(exercise["variants"]) - 1
    number = re.sub(r"[^0-9A-Z]", "", number.upper()).lstrip("0")
    state = 0x811C9DC5
    for byte in f"{assignment['id']}\n{number}\n{exercise['id']}".encode():
        state = (state ^ byte) * 0x01000193 % 2**32
    seed = (state ^ state >> 16) * 0x9E3779B1 % 2**32
    return 1 + seed * others // 2**32 if others else 0


def response(exercise, **answer):
    effort = {"attempts": 1, "hints": 0, "solutionSeen": False}
    answer = {"kind": exercise["kind"], **answer}
    return {"exercise": exercise["id"], "fingerprint": exercise["fingerprint"], "answer": answer, **effort}


def hand_in(assignment, name, number, responses=(), **changes):
    content = {
        "format": "posteriori-hand-in",
        "version": 1,
        "assignment": assignment,
        "student": {"name": name, "number": number},
        "savedAt": "2027-03-15T12:00:00.000Z",
        "responses": list(responses),
    }
    return json.dumps(content | changes, ensure_ascii=False).encode()


def as_text(hand_in):
    return f"[POSTERIORI]\n{base64.encodebytes(zlib.compress(hand_in)).decode()}[/POSTERIORI]"


def open_for_marking(page, work, root=""):
    page.goto(f"{root}en/teacher/")
    page.get_by_role("button", name="Open from a link").click()
    page.get_by_label("The assignment's link").fill(f"https://example.org/en/assignment/{fragment(work)}")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"/{work['id']}$"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="Mark", exact=True).click()


class _Pipe(io.BytesIO):
    def seek(self, *_):
        raise OSError


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """Streamed, as Moodle's is: the sizes follow each file's data."""
    out = _Pipe()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
