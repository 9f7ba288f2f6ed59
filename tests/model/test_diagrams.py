"""Diagrams and their symmetries, against a plain list of the fillings that a machine allows."""

import itertools

import numpy as np
import pytest

import gridwright as gw
from gridwright.core.diagrams import REFUSED, diagram_of
from gridwright.core.symmetries import symmetries_of

NUMBERS = (1, 2, 3, 4)


def diagram(test, length=3):
    return diagram_of(gw.Relation.where(range(length), test), NUMBERS)


def random_table(seed):
    random, length = np.random.default_rng(seed), 1 + seed % 4
    share = random.choice([0.02, 0.3, 0.9])
    return length, {filling for filling in itertools.product(NUMBERS, repeat=length) if random.random() < share}


def has_path(layers, filling):
    node = 0
    for layer, number in zip(layers, filling, strict=True):
        if (node := layer[node, NUMBERS.index(number)]) == REFUSED:
            return False
    return True


@pytest.mark.parametrize("seed", range(40))
def test_its_paths_are_the_allowed_fillings(seed):
    length, table = random_table(seed)
    listed = diagram_of(gw.Relation.allowing(range(length), sorted(table)), NUMBERS)
    assert {each for each in itertools.product(NUMBERS, repeat=length) if has_path(listed.layers, each)} == table
    assert listed.allows_nothing == (not table)

    tested = diagram(lambda *numbers: numbers in table, length)
    assert [layer.tolist() for layer in tested.layers] == [layer.tolist() for layer in listed.layers]

    possible = np.random.default_rng(seed).random((length, len(NUMBERS))) < 0.7
    left = [each for each in table if all(possible[place, number - 1] for place, number in enumerate(each))]
    expected = [[any(each[place] == number for each in left) for number in NUMBERS] for place in range(length)]
    assert listed.supported(possible).tolist() == expected


@pytest.mark.parametrize("seed", range(40))
def test_a_rule_read_backwards_is_known_again(seed):
    length, table = random_table(seed)
    other = table ^ {NUMBERS[:length]}
    forwards = symmetries_of(diagram(lambda *numbers: numbers in table, length))
    assert symmetries_of(diagram(lambda *numbers: numbers[::-1] in table, length)).digest == forwards.digest
    assert symmetries_of(diagram(lambda *numbers: numbers in other, length)).digest != forwards.digest


@pytest.mark.parametrize(
    ("test", "runs", "different_ranks", "takes_any_renaming"),
    [
        (lambda a, b, c: a < b < c, [[0], [1], [2]], 3, False),
        (lambda a, b, c: a == b + c, [[0], [1, 2]], 2, False),
        (lambda a, b, c: a == c, [[0], [1], [2]], 2, True),
        (lambda a, b, c: len({a, b, c}) == 2, [[0, 1, 2]], 1, True),
    ],
)
def test_symmetries(test, runs, different_ranks, takes_any_renaming):
    found = symmetries_of(diagram(test))
    assert [list(run) for _, run in found.runs] == runs
    assert (len({rank for rank, _ in found.runs}), found.takes_any_renaming) == (different_ranks, takes_any_renaming)


def test_a_test_on_too_many_cells_is_refused():
    with pytest.raises(gw.TooLarge, match="my rule has too many states"):
        diagram_of(gw.Relation.where(range(12), lambda *_: True, "my rule"), tuple(range(1, 41)))
