"""Times the studio in Chromium, from a new seed or the end of a drag to the frames that show the plan and the model.

python benchmarks/studio.py [BRIEF] [--seeds 20] [--edits 12]

Times are by the page's own clock. Where Chromium has no graphics card, the model is drawn by the same processor
that builds it.
"""

import argparse
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

import housewright as hw
from housewright.model.geometry import Span
from housewright.studio.editor.targets import targets_on

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import browsing

SETTLE_S = 2.0  # between changes, as a user looks at each
# A plan counts once a frame has been painted with it, and a model once its pixels can be read back.
WATCH = """([start, plan, model]) => {
    let entered;
    addEventListener(start, () => (entered = performance.now()), { once: true, capture: true });
    const when = (selector, finish) => new Promise((resolve) => {
        const observer = new MutationObserver(async () => {
            const element = document.querySelector(selector);
            if (!element) return;
            observer.disconnect();
            await finish(element);
            resolve(performance.now() - entered);
        });
        observer.observe(document.body, { subtree: true, attributes: true });
    });
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const read = (canvas) => {
        const gl = canvas.getContext("webgl2");
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    };
    window.times = Promise.all([when(plan, painted), when(model, read)]);
}"""


def time_seeds(page, seeds):
    times = []
    for seed in range(1, seeds + 1):
        time.sleep(SETTLE_S)
        page.evaluate(WATCH, ["keydown", f".plan[data-seed='{seed}']", f"canvas[data-drawn='{seed}']"])
        browsing.type_in(page, "Seed", str(seed))
        times.append(page.evaluate("times"))
    return times


def time_edits(page, building, count):
    """Drags walls, openings and pieces of the ground floor by a cell, in turn. Each is then undone."""
    times, rng = [], Random(0)
    targets = targets_on(building, 0)
    taken = {edge for way in building.storey(0).openings for edge in way.span.edges()}
    while len(times) < count:
        kind = ("wall", "opening", "piece")[len(times) % 3]
        target = rng.choice([each for each in targets if each.kind == kind])
        (x, y, width, depth), way = target.shapes[0], rng.choice((-1, 1))
        if kind == "wall" and Span(x, y, x + bool(width), y + bool(depth)) in taken:
            continue
        start = (x + bool(width) / 2, y + bool(depth) / 2)
        is_sideways = bool(depth) if kind == "wall" else bool(width)
        drawn = page.locator("canvas").get_attribute("data-drawn")
        time.sleep(SETTLE_S)
        browsing.drag(
            page, start, (start[0] + way * is_sideways, start[1] + way * (not is_sideways)), lets_go=False
        )
        page.evaluate(WATCH, ["pointerup", ".plan[data-edits='1']", f"canvas:not([data-drawn='{drawn}'])"])
        page.mouse.up()
        page.wait_for_selector(".ghost", state="detached")
        if page.locator(".plan[data-edits='1']").count():
            times.append(page.evaluate("times"))
            drawn = page.locator("canvas").get_attribute("data-drawn")
            page.keyboard.press("Control+z")
            page.wait_for_selector(f"canvas:not([data-drawn='{drawn}'])")
    return times


def report(subject, times):
    for name, column in zip(("plan", "model"), zip(*times, strict=True), strict=False):
        print(f"{name} after {subject}: median {median(column):.0f} ms, slowest {max(column):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("brief", nargs="?", default="manor")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--edits", type=int, default=12)
    asked = parser.parse_args()
    with browsing.studio() as address, browsing.chromium() as browser:
        page = browser.new_page(viewport=browsing.LAPTOP)
        started = time.perf_counter()
        page.goto(f"{address}?brief={asked.brief}&seed=0")
        page.wait_for_selector("canvas[data-drawn='0']", timeout=120_000)
        print(f"first model, from opening the page: {time.perf_counter() - started:.1f} s")
        report("a new seed", time_seeds(page, asked.seeds))
        report("an edit", time_edits(page, hw.build(asked.brief, seed=asked.seeds), asked.edits))


if __name__ == "__main__":
    main()
