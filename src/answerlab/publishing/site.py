"""Build the site: the pages, the package's wheel, and the notebooks to download."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import yaml

from answerlab.errors import AnswerlabError
from answerlab.publishing import result_tables
from answerlab.publishing.addresses import Addresses, read_addresses
from answerlab.publishing.assignments import all_assignments
from answerlab.publishing.copies import student_copy
from answerlab.publishing.installing import REQUIREMENTS
from answerlab.publishing.notebooks import write_notebook
from answerlab.publishing.wheels import build_wheel, version_of


def _write_tables(root: Path, chapters: list[Path]) -> None:
    """Write the tables that pages include into `book/generated/`."""
    folder = root / "book" / "generated"
    folder.mkdir(exist_ok=True)
    texts = {k: result_tables.to_markdown(t) for k, t in result_tables.all_tables(chapters).items()}
    texts |= result_tables.long_run_tables() | result_tables.stored_tables(chapters)
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")


def offer_package(root: Path, html: Path, site: str) -> Path:
    """Put the wheel on the site, with the file that leads an install cell to it."""
    requirements = html / REQUIREMENTS
    wheel = build_wheel(root, requirements.parent)
    if site:
        address = f"{site}/{quote(wheel.relative_to(html).as_posix())}"
        requirements.write_text(f"answerlab[course] @ {address}\n", encoding="utf-8")
    return wheel


def _offer_notebook(chapter: Path, html: Path, build: str, site: str) -> None:
    """Replace Sphinx's copy of the tracked file, which the theme's download button links to."""
    path = html / "_sources" / chapter.parent.name / chapter.name
    write_notebook(student_copy(chapter, build, site), path)
    arguments = json.dumps([path.name, path.read_text(encoding="utf-8")])
    Path(f"{path}.js").write_text(f"saveNotebook(...{arguments});\n")  # See book/static/run.js.


def _build_pages(root: Path, html: Path, addresses: Addresses, wheel: Path) -> None:
    config = yaml.safe_load((root / "_config.yml").read_text(encoding="utf-8"))
    config["sphinx"]["extra_extensions"].append("answerlab.publishing.chapter_pages")
    config["sphinx"]["config"] |= {
        "answerlab_repository": addresses.repository,
        "answerlab_site": addresses.site,
        "answerlab_wheel": wheel.relative_to(html).as_posix(),
    }
    settings = html.with_name("config.yml")
    settings.write_text(yaml.safe_dump(config), encoding="utf-8")
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    command += [str(root), "--config", str(settings), "--path-output", str(html.parents[1])]
    if subprocess.run([*command, "--all", "--warningiserror", "--keep-going", "-q"]).returncode:
        raise AnswerlabError("Jupyter Book did not build the pages. Its reasons are above.")


def build_book(
    root: Path,
    chapters: list[Path],
    repository: str = "",
    site: str = "",
    *,
    output: Path | None = None,
) -> Path:
    """Build the site afresh in `_build/html` under `output`, or under `root`, and return it.

    No chapter is run, and no tracked file changes.
    """
    addresses = read_addresses(repository, site)
    html = (output or root).resolve() / "_build" / "html"
    shutil.rmtree(html, ignore_errors=True)
    _write_tables(root, chapters)
    wheel = offer_package(root, html, addresses.site)
    _build_pages(root, html, addresses, wheel)
    for notebook in chapters + all_assignments(root):
        _offer_notebook(notebook, html, version_of(wheel), addresses.site)
    return html
