"""The families of chains: what each may use, and its rating before the length is added."""

from typing import NamedTuple

from gridwright.logic.technique import ALL_LINKS, DYNAMIC, GROUP_CHOICES, SPLITS

PATTERNS = 1 << 20  # a rule: chains may use locked candidates, pairs and X-wings

ALTERNATING, NISHIO, MULTIPLE, DYNAMIC_CHAINS, DYNAMIC_PLUS, LEVEL_2, LEVEL_3, LEVEL_4, LEVEL_5 = range(9)


class ChainFamily(NamedTuple):
    rating: float
    rules: int
    inner: tuple[int, ...] = ()  # the families whose steps its chains may use, in the order tried


_STATIC = ALL_LINKS | SPLITS
_PLUS = _STATIC | DYNAMIC | PATTERNS

FAMILIES = {
    ALTERNATING: ChainFamily(6.5, ALL_LINKS),
    NISHIO: ChainFamily(7.5, GROUP_CHOICES | DYNAMIC),
    MULTIPLE: ChainFamily(8.0, _STATIC),
    DYNAMIC_CHAINS: ChainFamily(8.5, _STATIC | DYNAMIC),
    DYNAMIC_PLUS: ChainFamily(9.0, _PLUS),
    LEVEL_2: ChainFamily(9.5, _PLUS, (ALTERNATING,)),
    LEVEL_3: ChainFamily(10.0, _PLUS, (ALTERNATING, MULTIPLE)),
    LEVEL_4: ChainFamily(10.5, _PLUS, (DYNAMIC_CHAINS,)),
    LEVEL_5: ChainFamily(11.0, _PLUS, (DYNAMIC_CHAINS, LEVEL_2)),
}
MAX_INNER = 2

# The same, as tables for compiled code.
RULES_OF = tuple(family.rules for family in FAMILIES.values())
INNER_COUNT_OF = tuple(len(family.inner) for family in FAMILIES.values())
INNER_OF = tuple((*family.inner, *[0] * MAX_INNER)[:MAX_INNER] for family in FAMILIES.values())
