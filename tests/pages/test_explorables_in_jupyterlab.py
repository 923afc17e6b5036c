"""Every explorable in a real JupyterLab: stored in a notebook, and then run by its kernel."""

import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from answerlab.course import explorables
from answerlab.course.signals import KEY
from answerlab.publishing.notebooks import KERNEL, code_cells, is_marked, read_notebook

pytestmark = [pytest.mark.browser, pytest.mark.slow]

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
# For each explorable, a control that changes its status line.
CONTROLS = {
    "skip_gram": ("button", "Run an epoch"),
    "neighbours": ("radio", "An analogy"),
    "bpe": ("button", "Next merge"),
    "attention": ("radio", "Head 2"),
    "bert_attention": ("radio", "3"),
    "pass_mark": ("button", "Free line"),
}
FITS = """frame => {
  const page = frame.contentDocument.documentElement;
  const spare = frame.clientHeight - page.getBoundingClientRect().height;
  return 0 <= spare && spare < 1 && page.clientWidth === frame.clientWidth;
}"""


@pytest.fixture(scope="module")
def stored():
    """Each explorable's data, as its chapter stores it."""
    chapters = map(read_notebook, sorted(NOTEBOOKS.glob("*.ipynb")))
    outputs = (o for chapter in chapters for cell in code_cells(chapter) for o in cell.outputs)
    marks = (o.metadata[KEY]["explorable"] for o in outputs if is_marked(o, "explorable"))
    return {mark["name"]: mark["data"] for mark in marks}


def write_notebook(folder, stored):
    cells = []
    for name in stored:
        (folder / f"{name}.json").write_text(stored[name])
        source = (
            "import json, pathlib\nfrom answerlab.course import explore\n"
            f"explore('{name}', json.loads(pathlib.Path('{name}.json').read_text()), '{name}')"
        )
        shown = {"text/html": explorables.as_html(name, stored[name], name), "text/plain": name}
        outputs = [nbformat.v4.new_output("display_data", shown)]
        cells.append(nbformat.v4.new_code_cell(source, outputs=outputs))
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, folder / "play.ipynb")


@pytest.fixture
def lab(browser, stored, tmp_path):
    """That notebook, open in a JupyterLab that has none of the user's settings or trust."""
    write_notebook(tmp_path, stored)
    token, home = secrets.token_hex(), tmp_path / "jupyter"
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",  # These three would ask the internet.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=tmp_path,
        env=os.environ | folders | {"JUPYTER_TOKEN": token},
    )
    try:
        deadline = time.monotonic() + 120
        while not list(home.glob("jpserver-*-open.html")):  # Written after the address is.
            assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        address = json.loads(next(home.glob("jpserver-*.json")).read_text())["url"]
        with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
            page = context.new_page()
            page.set_default_timeout(90_000)
            page.goto(f"{address}lab/tree/play.ipynb?token={token}")
            page.get_by_text("| Idle").wait_for()
            yield page
    finally:
        server.terminate()
        server.wait()


def test_a_stored_one_says_how_to_start_it_and_one_that_was_run_responds(lab, stored):
    outputs = lab.locator(".jp-Notebook .jp-OutputArea-output")
    expect(outputs).to_contain_text([f"{name} Run the notebook" for name in stored])
    lab.get_by_role("menuitem", name="Run", exact=True).click()
    lab.get_by_role("menu").get_by_text("Run All Cells", exact=True).click()
    lab.locator(".jp-InputPrompt", has_text=f"[{len(stored)}]").wait_for()
    expect(outputs).to_have_text([""] * len(stored), use_inner_text=True)
    for name in stored:
        role, label = CONTROLS[name]
        frame = lab.frame_locator(f'iframe[title="{name}"]')
        before = frame.get_by_role("status").text_content()
        frame.get_by_role(role, name=label, exact=True).first.click()
        expect(frame.get_by_role("status")).not_to_have_text(before)
        lab.wait_for_function(FITS, arg=frame.owner.element_handle())

    # Outside a frame, these keys would add cells and delete them.
    box = lab.frame_locator('iframe[title="bpe"]').get_by_role("textbox")
    box.clear()
    box.press_sequentially("add a box")
    expect(box).to_have_value("add a box")
    expect(lab.locator(".jp-Notebook .jp-Cell")).to_have_count(len(stored))

    # Another tab hides the notebook, and a hidden frame has no height.
    lab.get_by_title("New Launcher").last.click()
    expect(box).to_be_hidden()
    lab.get_by_role("tab", name="play.ipynb").click()
    expect(box).to_have_value("add a box")
    box.click()
    lab.wait_for_function(FITS, arg=lab.locator('iframe[title="bpe"]').element_handle())
