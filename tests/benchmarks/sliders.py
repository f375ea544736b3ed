"""From a control's move to the redrawn chart, against matplotlib drawing that same chart in the same browser."""

import statistics
import tempfile

from tests.benchmarks.drivers import OURS, WAIT, visit

MOVES = """async (controls) => {
  const outputs = controls.querySelector(".outputs");
  const [slider, menu, text, button] = ["[type=range]", "select", "[type=text]", "button"].map((it) =>
    controls.querySelector(it),
  );
  const set = (input, value, event) => Object.assign(input, value).dispatchEvent(new Event(event));
  const times = [];
  for (let move = 0; move < 16; move++) {
    const redrawn = new Promise((resolve) => new MutationObserver(resolve).observe(outputs, { childList: true }));
    const start = performance.now();
    const share = (move * 0.382 + 0.2) % 1;
    if (slider) set(slider, { value: slider.min * (1 - share) + slider.max * share }, "input");
    else if (menu) set(menu, { selectedIndex: move % menu.length }, "change");
    else if (text) set(text, { value: text.value + text.value[move] }, "input");
    else (controls.querySelector("[type=radio]:not(:checked)") ?? button).click();
    await redrawn;
    outputs.getBoundingClientRect();
    times.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return times.slice(1);
}"""
# The same function, with its chart drawn by matplotlib into a PNG at screen resolution.
IN_MATPLOTLIB = """
import io, statistics, time, matplotlib.pyplot, pycore.controls, pycore.base.display
from pycore.charts.desktop import draw
def draw_it(shown):
    for output in getattr(shown, "_outputs_", list)():
        if output["kind"] == "chart":
            draw(output).savefig(io.BytesIO(), dpi=100)
def time_it(controls):
    times, viewer = [], pycore.base.display._viewer
    pycore.base.display.set_viewer(draw_it)
    for _ in range(4):
        start = time.perf_counter()
        controls.show_once()
        times.append(time.perf_counter() - start)
    pycore.base.display.set_viewer(viewer)
    print("matplotlib took", statistics.median(times[1:]) * 1000, "ms")
presenter, pycore.controls.presenter = pycore.controls.presenter, time_it
{code}
pycore.controls.presenter = presenter
"""


def measure(playwright, server, site):
    with tempfile.TemporaryDirectory() as profile, visit(playwright, server, profile) as page:
        for slug in site.course.lessons:
            page.goto(f"/course/en/lessons/{slug}/")
            page.wait_for_selector(".cm-content", state="attached")
            ours = {}
            cells = site.document("lessons", slug, "en").cells
            for at, cell in enumerate(cells):
                above = [] if cell.stands_alone else [it for it in cells[:at] if it.is_run and not it.may_fail]
                code = "\n".join(it.code for it in [*above, cell])
                controls = page.locator(f"[id='cell-{cell.id}'] .controls:has(.chart)")
                if controls.count():
                    ours[cell.id] = code, statistics.median(controls.first.evaluate(MOVES))
            for name, (code, milliseconds) in ours.items():
                OURS.open(page)
                OURS.submit(page, IN_MATPLOTLIB.format(code=code))
                page.evaluate(WAIT, ["[data-state=done], [data-state=error]", ""])
                printed = page.locator(OURS.output).inner_text()
                assert "matplotlib took" in printed, printed
                peer = float(printed.split("matplotlib took")[-1].split()[0])
                print(f"{slug}, {name}: {milliseconds:.1f} ms, {milliseconds / peer:.3f} of matplotlib's {peer:.0f} ms")
