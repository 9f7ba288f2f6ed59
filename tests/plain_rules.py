"""Each type of constraint stated plainly, with no machines or parts, and random records of it."""

import math
from collections import Counter
from itertools import accumulate, combinations, groupby, pairwise, product

import numpy as np

import gridwright as gw
from gridwright.constraints.constraint import BUILT_IN

BUILT_IN_TYPES = {kind: cls for kind, cls in gw.constraint_types().items() if cls.__module__.startswith(BUILT_IN)}


def _place(cell):
    return tuple(int(part) - 1 for part in cell[1:].split("c"))


def _name(row, column):
    return f"r{row + 1}c{column + 1}"


def _differ(values):
    return len(set(values)) == len(values)


def _alike(values):
    return len(set(values)) <= 1


def _cuts(values, total):
    totals = list(accumulate(values))
    return totals[-1] % total == 0 and all(cut in totals for cut in range(total, totals[-1], total))


def _between(values, one, other):
    start, end = sorted((values.index(one), values.index(other)))
    return sum(values[start + 1 : end])


def _arithmetic(values, op, value):
    results = {"+": sum(values), "*": math.prod(values)}
    if len(values) == 2:
        results |= {"-": max(values) - min(values), "/": max(values) / min(values)}
    return results[op] == value if op else value in results.values()


def _pair_has(relation, a, b, value):
    return {"difference": abs(a - b) == value, "ratio": a == value * b or b == value * a, "sum": a + b == value}[
        relation
    ]


def obeys(record, grid, numbers, box=None):
    """Whether a full grid obeys the constraint. A block holds 0, and `box` is (height, width)."""
    at = {place: int(number) for place, number in np.ndenumerate(grid) if number}
    places = [_place(cell) for cell in record.get("cells", ())]
    v = [at[place] for place in places]
    once = [at[place] for place in dict.fromkeys(places)]
    is_closed = len(places) > 1 and places[0] == places[-1]
    total, value, gap = record.get("sum"), record.get("value"), record.get("difference")
    low, high = numbers[0], numbers[-1]

    def held(key):
        return [[at[_place(cell)] for cell in cells] for cells in record[key]]

    def apart(*steps):
        moves = product(at, steps)
        return [(a, b) for a, (down, right) in moves if (b := (a[0] + down, a[1] + right)) in at]

    def third(number):
        return 3 * numbers.index(number) // len(numbers)

    def cycles(band, period):
        along = v[:-1] if is_closed else v
        bands = [band(number) for number in along + along[: period - 1] * (is_closed and len(along) > period)]
        return all(_differ(bands[start : start + period]) for start in range(len(bands)))

    def squares_cover(band):
        squares = [[at.get((row + down, column + right)) for down, right in np.ndindex(2, 2)] for row, column in at]
        return all(len(set(map(band, square))) == 3 for square in squares if all(square))

    def stands_out(sign):
        sides = apart((0, 1), (1, 0), (0, -1), (-1, 0))
        return all(sign * (at[a] - at[b]) > 0 for a, b in sides if a in places and b not in places)

    def region_totals():
        def box_of(place):
            return place[0] // box[0], place[1] // box[1]

        along = places[:-1] if is_closed else places
        totals = [sum(map(at.get, piece)) for _, piece in groupby(along, box_of)]
        if is_closed and len(totals) > 1 and box_of(along[0]) == box_of(along[-1]):
            totals[0] += totals.pop()
        return totals

    def diagonal():
        on_it = np.diagonal(grid if record["direction"] == "down" else np.flipud(grid))
        return on_it[on_it > 0].tolist()

    def unmarked_sides():
        marked = [set(map(_place, pair)) for pair in record.get("except", ())]
        return [(at[a], at[b]) for a, b in apart((0, 1), (1, 0)) if {a, b} not in marked]

    def hidden():
        return [number for place, number in enumerate(v) if number < max(v[: place + 1])]

    statements = {
        "diagonal": lambda: _differ(diagonal()),
        "disjoint_groups": lambda: _differ([(r % box[0], c % box[1], x) for (r, c), x in at.items()]),
        "anti_knight": lambda: all(at[a] != at[b] for a, b in apart((1, 2), (2, 1), (-1, 2), (-2, 1))),
        "anti_king": lambda: all(at[a] != at[b] for a, b in apart((0, 1), (1, 1), (1, 0), (1, -1))),
        "anti_taxicab": lambda: (
            not any(at[a] == at[b] == abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in combinations(at, 2))
        ),
        "negative": lambda: not any(_pair_has(record["relation"], a, b, value) for a, b in unmarked_sides()),
        "global_entropy": lambda: squares_cover(third),
        "global_mod": lambda: squares_cover(lambda number: number % 3),
        "dutch_flatmates": lambda: all(
            at.get((r - 1, c)) == 1 or at.get((r + 1, c)) == 9 for (r, c), x in at.items() if x == 5
        ),
        "odd": lambda: all(x % 2 for x in v),
        "even": lambda: not any(x % 2 for x in v),
        "candidates": lambda: set(v) <= set(record["values"]),
        "all_different": lambda: _differ(v),
        "cage": lambda: _differ(v) and total in (None, sum(v)),
        "sum": lambda: np.dot(v, record.get("coefficients", [1] * len(v))) == total,
        "equal_sum": lambda: _alike(list(map(sum, held("segments")))),
        "arithmetic": lambda: _arithmetic(v, record["op"], value),
        "quadruple": lambda: Counter(record["values"]) <= Counter(v),
        "counts": lambda: all(v.count(x) == times for x, times in record["counts"]),
        "counting_circles": lambda: all(v.count(x) == x for x in v),
        "count_distinct": lambda: v[0] == len(set(v[1:])),
        "clone": lambda: _alike(list(map(tuple, held("groups")))),
        "same_values": lambda: _alike([tuple(sorted(group)) for group in held("groups")]),
        "maximum": lambda: stands_out(1),
        "minimum": lambda: stands_out(-1),
        "rellik": lambda: (
            _differ(v) and all(sum(some) != total for k in range(len(v)) for some in combinations(v, k + 1))
        ),
        "equality_cage": lambda: (
            _differ(v)
            and 2 * sum(x % 2 for x in v)
            == 2 * sum(2 * x < low + high for x in v)
            == 2 * sum(2 * x > low + high for x in v)
            == len(v)
        ),
        "column_index": lambda: all(at.get((r, at[r, c] - 1)) == c + 1 for r, c in places),
        "row_index": lambda: all(at.get((at[r, c] - 1, c)) == r + 1 for r, c in places),
        "difference": lambda: _pair_has("difference", *v, value),
        "ratio": lambda: _pair_has("ratio", *v, value),
        "xv": lambda: sum(v) == total,
        "greater_than": lambda: v[0] > v[1],
        "thermo": lambda: all(a < b for a, b in pairwise(v)),
        "slow_thermo": lambda: v == sorted(v),
        "arrow": lambda: sum(v) == np.polyval([at[_place(cell)] for cell in record["bulb"]], 10),
        "double_arrow": lambda: v[0] + v[-1] == sum(v[1:-1]),
        "whisper": lambda: all(abs(a - b) >= gap for a, b in pairwise(v)),
        "renban": lambda: sorted(once) == list(range(min(once), min(once) + len(once))),
        "nabner": lambda: all(abs(a - b) >= 2 for a, b in combinations(once, 2)),
        "palindrome": lambda: v == v[::-1],
        "parity_line": lambda: all((a + b) % 2 for a, b in pairwise(v)),
        "between": lambda: all(v[0] < x < v[-1] or v[0] > x > v[-1] for x in v[1:-1]),
        "lockout": lambda: abs(v[0] - v[-1]) >= gap and all((x - v[0]) * (x - v[-1]) > 0 for x in v[1:-1]),
        "zipper": lambda: _alike([x if 2 * i + 1 == len(v) else x + v[-1 - i] for i, x in enumerate(v)]),
        "region_sum": lambda: _alike(region_totals()),
        "sum_line": lambda: any(_cuts(v[i:] + v[:i], total) for i in range(len(v) if record["loop"] else 1)),
        "modular": lambda: cycles(lambda number: number % record["modulus"], record["modulus"]),
        "entropic": lambda: cycles(third, 3),
        "lunchbox": lambda: _differ(v) and _between(v, min(v), max(v)) == total,
        "value_index": lambda: v[1 + v[1] :][:1] == [v[0]],
        "pair_table": lambda: all(
            list(pair) in record["allowed"]
            for pair in (combinations(v, 2) if record["scope"] == "all" else pairwise(v))
        ),
        "little_killer": lambda: sum(v) == total,
        "sandwich": lambda: v.count(low) == v.count(high) == 1 and _between(v, low, high) == total,
        "x_sum": lambda: v[0] <= len(v) and sum(v[: v[0]]) == total,
        "skyscraper": lambda: len(set(accumulate(v, max))) == record["count"],
        "hidden_skyscraper": lambda: hidden()[:1] == [value],
        "numbered_room": lambda: v[v[0] - 1 :][:1] == [value],
    }
    return bool(statements[record["type"]]())


def random_record(rng, kind, fields, shape, numbers, blocks=(), longest=5):
    """A record with these fields, of a plausible size. `rng` is a `random.Random`."""
    cells = [place for place in np.ndindex(shape) if place not in blocks]
    is_pair = kind in ("difference", "ratio", "xv", "greater_than")
    is_outside = kind in ("sandwich", "x_sum", "skyscraper", "hidden_skyscraper", "numbered_room")

    def some(count):
        return [_name(*place) for place in rng.sample(cells, count)]

    def few():
        return rng.choices(numbers, k=rng.randint(1, 3))

    chosen = some(
        2
        if is_pair
        else rng.randint(max(2, fields["cells"].least if "cells" in fields else 2), min(longest, len(cells)))
    )
    if is_outside and rng.random() < 0.7:
        row = rng.randrange(shape[0])
        chosen = [_name(*place) for place in cells if place[0] == row][:: rng.choice((1, -1))]
    elif "cells" in fields and fields["cells"].repeats and rng.random() < 0.3:
        chosen.append(chosen[0])
    size = rng.randint(1, 2)
    values = {
        "cells": chosen,
        "bulb": some(rng.choice((1, 1, 2))),
        "groups": [some(size) for _ in range(rng.randint(2, 3))],
        "segments": [some(rng.randint(1, 3)) for _ in range(rng.randint(2, 3))],
        "except": [[_name(*a), _name(*b)] for a, b in pairwise(cells) if rng.random() < 0.7],
        "direction": rng.choice(("down", "up")),
        "relation": rng.choice(("difference", "ratio", "sum")),
        "op": rng.choice(("+", "*", None, *"-/" * (len(chosen) == 2))),
        "value": rng.choice(
            (rng.randint(1, 3), rng.choice(numbers), math.prod(rng.choices(numbers, k=len(chosen))))[
                : 2 + (kind == "arithmetic")
            ]
        ),
        "values": few(),
        "sum": sum(rng.choices(numbers, k=rng.randint(1, len(chosen)))),
        "coefficients": [rng.choice((1, 1, 2, -1, 0)) for _ in chosen],
        "counts": [[number, rng.randint(0, 2)] for number in set(few())],
        "count": rng.randint(1, 4),
        "difference": rng.randint(1, len(numbers) // 2),
        "modulus": rng.randint(2, 6),
        "loop": rng.random() < 0.5,
        "scope": rng.choice(("adjacent", "all")) if chosen[0] != chosen[-1] else "adjacent",
        "allowed": [[a, b] for a in numbers for b in numbers if rng.random() < 0.7] if "allowed" in fields else [],
    }
    return {"type": kind, **{key: values[key] for key in fields}}
