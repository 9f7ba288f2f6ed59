"""The examples in the README and the docs are run, and must print what they show."""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from manual.reference import reference

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


WITH_EXAMPLES = [page for page in PAGES if blocks(page, "console") or blocks(page, "pycon")]


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, beside_examples):
    """The shell's come first, so that Python's can use the files that they make."""
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    if commands and os.name != "posix":
        pytest.skip("the examples are for a POSIX shell")
    preamble = f'python() {{ "{sys.executable}" "$@"; }}; gridwright() {{ python -m gridwright "$@"; }}; exec 2>&1; '
    for command, shown in commands:
        printed = subprocess.run(preamble + command, shell=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        assert doctest.OutputChecker().check_output(shown, printed, OPTIONS), f"$ {command}\n{printed}"
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=OPTIONS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_of_constraints_is_up_to_date():
    assert (ROOT / "docs/constraint-types.md").read_text(encoding="utf-8") == reference(), "run python -m manual"


@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/*.py")), ids=lambda script: script.name)
def test_example_scripts_run(script, capsys):
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out
