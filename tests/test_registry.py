"""The registry of kinds, and what is made from it."""

import inspect
import json
import subprocess
import sys

import own_family
import pytest

import gridwright as gw
from gridwright.bulk import registry
from gridwright.cli import COMMANDS
from gridwright.families.kind import loaded

MAKERS = [maker for kind in registry.kinds() for maker in (kind.recipe, kind.census, kind.construction) if maker]


@pytest.fixture
def with_rows(monkeypatch):
    monkeypatch.setattr(registry, "_by_name", dict(registry._by_name))
    gw.register_kind(own_family.ROWS)


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stdout


def test_the_commands_options_are_made_without_numpy():
    modules = ", ".join(f"gridwright.cli.commands.{name}" for name in COMMANDS)
    assert python("-c", f"import sys, {modules}; print({{'numpy', 'numba'}} & set(sys.modules))") == "set()\n"


@pytest.mark.parametrize("kind", registry.kinds(), ids=lambda kind: kind.name)
def test_all_that_a_kind_names_is_there(kind):
    assert kind.puzzle_class.kind == kind.name
    assert all(callable(loaded(method.run)) for method in kind.methods)


@pytest.mark.parametrize("maker", MAKERS, ids=lambda maker: maker.make)
def test_the_declared_options_are_the_keywords(maker):
    parameters = inspect.signature(loaded(maker.make)).parameters.values()
    assert {own.name for own in maker.options} == {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}


@pytest.mark.parametrize("kind", registry.kinds(lambda kind: kind.recipe), ids=lambda kind: kind.name)
def test_a_declared_default_is_what_leaving_it_out_comes_to(kind):
    defaults = {own.name: own.default for own in kind.recipe.options}
    assert repr(gw.generate(kind.name, seed=1, **defaults)) == repr(gw.generate(kind.name, seed=1))


def test_a_users_family_is_generated(with_rows):
    puzzles = gw.generate("lines", 2, row_count=4, seed=1)
    assert [(puzzle.kind, puzzle.givens.shape, puzzle.count()) for puzzle in puzzles] == [("rows", (4, 4), 1)] * 2
    with pytest.raises(gw.InvalidInput, match="size is not an option for rows, which has row_count"):
        gw.generate("rows", size=4)
    with pytest.raises(gw.UnmetRequest, match="such puzzles are easy"):
        gw.generate("rows", grade="hard")
    with pytest.raises(gw.InvalidInput, match="the kind is 'rows', but must be survo or magic"):
        gw.census("rows", 3)


def test_a_users_family_gets_its_options_in_the_command():
    record = json.loads(python(own_family.__file__, "generate", "lines", "--rows", "2", "--format", "jsonl"))
    assert (record["kind"], len(record["givens"])) == ("rows", 2)


def test_only_a_users_own_kind_can_be_replaced(with_rows):
    gw.register_kind(own_family.ROWS._replace(noun="another"))
    assert registry.kind_named("lines").noun == "another"
    with pytest.raises(gw.InvalidInput, match="'survo' already stands for Survo puzzles"):
        gw.register_kind(own_family.ROWS._replace(aliases=("survo",)))
