"""A learning platform on a loopback origin of its own, whose SCORM runtime is scorm-again."""

import json
import shutil
import zipfile
from collections import defaultdict

from posteriori.builder.toolchain.node import APP
from tests.support.pages_server import PagesHandler, PagesServer
from tests.support.programs import npm_tool

PLAYER = """<!doctype html><html lang="en"><title>Platform</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<script src="/course/scorm12.js"></script>
<script>
const { record, room, visit } = LAUNCH;
window.API = new Scorm12API({ lmsCommitUrl: `/commit/${visit}`, dataCommitFormat: "flattened", logLevel: 5 });
API.loadFromFlattenedJSON(record);
const set = API.LMSSetValue.bind(API);
API.LMSSetValue = (name, value) => (name === "cmi.suspend_data" && value.length > room ? "false" : set(name, value));
</script>
<body style="margin: 0"><iframe title="Activity" src="/course/package/index.html"
  style="display: block; width: 100%; height: 100vh; border: 0"></iframe>"""


class Platform(PagesServer):
    """`records` has what was committed for each username. The player's address is the same for all of them."""

    def __init__(self, folder):
        super().__init__(folder)
        self.RequestHandlerClass = Handler
        self.records = defaultdict(dict)
        self.room = 64_000
        self.is_down = False
        self.launch = {}
        self.visits = []  # Each one's student, and the values that its player last had from or gave to the platform.
        npm_tool("esbuild")  # Installs the packages for development.
        shutil.copy(APP / "node_modules/scorm-again/dist/scorm12.js", folder)

    def upload(self, package):
        zipfile.ZipFile(package).extractall(self.sites["course"] / "package")

    def enter(self, page, student, name="Souza, Ana", mode="normal"):
        """Opens the activity, and returns the frame of the site's page."""
        page.goto("about:blank")
        known = {"cmi.core.student_id": student, "cmi.core.student_name": name, "cmi.core.lesson_mode": mode}
        self.launch = {"record": self.records[student] | known, "room": self.room, "visit": len(self.visits)}
        self.visits.append((student, dict(self.records[student])))
        page.goto(f"{self.origin}/player")
        return page.frame_locator("iframe").frame_locator("iframe")


class Handler(PagesHandler):
    def do_GET(self):
        if self.path != "/player":
            return super().do_GET()
        player = PLAYER.replace("LAUNCH", json.dumps(self.server.launch))
        return self.answer(200, {"Content-Type": "text/html; charset=utf-8"}, player.encode())

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.is_down:
            return self.answer(503, body=b'{"result": false, "errorCode": 101}')
        # scorm-again sends every value, and Moodle only those that changed in this visit.
        student, known = self.server.visits[int(self.path.split("/")[-1])]
        changed = {name: value for name, value in sent.items() if value != known.get(name, "")}
        known |= changed
        record = self.server.records[student] | changed
        self.server.records[student] = {name: value for name, value in record.items() if value != ""}
        return self.answer(200, {"Content-Type": "application/json"}, b'{"result": true, "errorCode": 0}')
