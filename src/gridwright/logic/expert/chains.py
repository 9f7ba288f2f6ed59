"""One search for chains and loops, whatever their nodes are; and the death blossom, which is made of their links."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwright.logic.board import Board
from gridwright.logic.expert.graph import Graph, Links, graph_of
from gridwright.logic.finding import Claim, Finding
from gridwright.logic.space import members, union
from gridwright.logic.technique import CELL_SPLIT, CYCLE, GROUP_SPLIT

LONGEST = 12  # pairs of partners
OF_SETS = Links.CELLS | Links.SETS  # a cell with two candidates is the smallest almost locked set
PLAIN = Links.CELLS | Links.PLACES
RATING_PER_LINK = 0.1
MOST_PETALS = 4


@dataclass(frozen=True)
class Chains:
    """A search, which yields the shortest chains first. Its settings say which of them go by one name."""

    rating: float  # of the shortest
    kinds: Links
    lengths: range = range(2, LONGEST + 1)
    needs: Links | None = None  # without such a link, a chain belongs to a plainer technique
    one_number: bool = False  # both ends have the same number, and the chain is no loop
    size: int = 0  # if given, it is two separate sets with this many cells and numbers in all

    def __call__(self, board: Board) -> Iterator[Finding]:
        graph, told = graph_of(board, self.kinds), set[int]()
        for length in self.lengths:
            for start, end in self._ends(graph, length):
                is_loop = not self.one_number and bool(graph.rival_sets[start] >> end & 1)
                lost = _lost_at_ends(graph, start, end)
                if not is_loop and lost in told:
                    continue
                path = graph.path(start, end, length)
                if not self._suits(graph, path):
                    continue
                outcomes = [(lost, 0)]
                if is_loop:
                    outcomes.insert(0, (_lost_in_loop(graph, path), CYCLE))
                elif self.kinds == OF_SETS:
                    outcomes.insert(0, (_lost_between_sets(graph, path), 0))
                for outcome, form in outcomes:
                    if outcome and outcome not in told:
                        told.add(outcome)
                        yield self._finding(graph, path, outcome, form)

    def _ends(self, graph: Graph, length: int) -> Iterator[tuple[int, int]]:
        for start, (before, now) in enumerate(zip(graph.reach(length - 1), graph.reach(length), strict=True)):
            ends = now & ~before & (graph.fruitful[start] | graph.rival_sets[start])
            number = graph.space.of_number(graph.nodes[start]) if ends and self.one_number else -1
            first = start + self.one_number
            yield from ((start, end) for end in members(ends >> first << first) if graph.nodes[end] & number)

    def _suits(self, graph: Graph, path: list[int]) -> bool:
        links, space = graph.links_of(path), graph.space
        if len(set(path)) < len(path) - (path[0] == path[-1]):
            return False
        if self.size:
            one, other = _set_of(graph, *path[:2]), _set_of(graph, *path[2:])
            numbers = sum(bool((one | other) & number) for number in space.numbers)
            return not one & other and len(space.cells_of(one | other)) == self.size == numbers
        return self.needs is None or any(link.kind is self.needs for link in links)

    def _finding(self, graph: Graph, path: list[int], lost: int, form: int) -> Finding:
        space, nodes = graph.space, union(graph.nodes[node] for node in path)
        sets = union(space.in_cells(link.cells) for link in graph.links_of(path)) & graph.live
        return Finding(
            eliminations=space.candidates(lost),
            pattern=space.candidates(sets & ~nodes),
            chains=(graph.claims(path),),
            variant=form,
            rating=round(self.rating + RATING_PER_LINK * ((len(path) // 2 - self.lengths[0]) // 2), 1),
        )


def _lost_at_ends(graph: Graph, start: int, end: int) -> int:
    """A candidate that is both ends is true, and clears its cell."""
    lost, node = graph.victims[start] & graph.victims[end], graph.nodes[start]
    return lost & ~graph.space.of_number(node) if start == end and node.bit_count() == 1 else lost


def _set_of(graph: Graph, one: int, other: int) -> int:
    """The candidates of the almost locked set that makes two nodes partners."""
    return graph.space.in_cells(graph.links[one, other].cells) & graph.live | graph.nodes[one] | graph.nodes[other]


def _lost_in_loop(graph: Graph, path: list[int]) -> int:
    """Exactly one of any two neighbours is true, so each set keeps its other numbers."""
    rivals = zip(path[1::2], [*path[2::2], path[0]], strict=True)
    lost = union(graph.victims[one] & graph.victims[other] for one, other in rivals)
    for one, other in zip(path[::2], path[1::2], strict=True):
        kept = _set_of(graph, one, other) & ~graph.nodes[one] & ~graph.nodes[other]
        lost |= union(
            graph.space.against_all(kept & number) & number for number in graph.space.numbers if kept & number
        )
    return lost & graph.live


def _lost_between_sets(graph: Graph, path: list[int]) -> int:
    """Any number that both end sets have can stand at the ends of the chain."""
    first = _set_of(graph, *path[:2]) & ~graph.nodes[path[1]]
    last = _set_of(graph, *path[-2:]) & ~graph.nodes[path[-2]]
    shared = [number for number in graph.space.numbers if first & number and last & number]
    return union(graph.space.against_all((first | last) & number) & number for number in shared) & graph.live


def death_blossoms(board: Board) -> Iterator[Finding]:
    """Each option of the stem, which is a cell or a number in a group, locks an almost locked set, its petal."""
    graph, told = graph_of(board, OF_SETS), set[int]()
    space, petals = graph.space, dict[int, dict[int, int]]()  # for each option, each true node and its false partner
    for option, false_nodes in graph.ruled_out_by.items():
        pairs = [(true, false) for false in members(false_nodes) for true in graph.partners[false]]
        petals[option] = dict(sorted(pairs, key=lambda pair: -len(graph.links[pair].cells)))
    lost_by = {option: union(graph.victims[true] for true in own) for option, own in petals.items()}
    for choice, group in space.choices.items():
        options = list(members(choice & graph.live))
        common = graph.live & ~choice if 1 < len(options) <= MOST_PETALS else 0
        for option in options:
            common &= lost_by[option]
        for victim in members(common):
            paths = [_smallest_petal(graph, petals[option], victim) for option in options]
            lost = common & space.against_all(union(graph.nodes[true] for _, true in paths))
            if lost not in told:
                told.add(lost)
                stems = [Claim(stem, True) for stem in space.candidates(choice & graph.live)]
                yield Finding(
                    eliminations=space.candidates(lost),
                    bases=[group] if group else [],
                    chains=[(stem, *graph.claims(path, 1)) for stem, path in zip(stems, paths, strict=True)],
                    variant=GROUP_SPLIT if group else CELL_SPLIT,
                )


def _smallest_petal(graph: Graph, petals: dict[int, int], victim: int) -> list[int]:
    useful = [(false, true) for true, false in petals.items() if graph.victims[true] >> victim & 1]
    return list(min(useful, key=lambda pair: len(graph.links[pair].cells)))
