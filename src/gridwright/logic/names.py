"""Which technique or level a user means, however it is spelt."""

import difflib
import re
from collections.abc import Iterable

from gridwright.core.errors import InvalidInput
from gridwright.core.words import listed, quoted

# What players also call a technique or a level.
ALIASES = {
    "alternating chain": (
        "AIC",
        "alternating inference chain",
        "nice loop",
        "continuous loop",
        "X-cycle",
        "continuous nice loop",
        "discontinuous nice loop",
    ),
    "grouped chain": ("grouped AIC", "grouped nice loop", "grouped loop", "grouped X-cycle"),
    "XY-wing": ("Y-wing",),
    "last cell": ("full house",),
    "pointing": ("pointing pair", "pointing triple"),
    "claiming": ("box-line reduction",),
    "naked quad": ("naked quadruple",),
    "hidden quad": ("hidden quadruple",),
    "two-string kite": ("2-string kite", "kite"),
    "simple colouring": ("colouring", "simple colours", "singles chain"),
    "multi-colouring": ("multi-colours",),
    "3D Medusa": ("Medusa",),
    "hidden rectangle": ("hidden unique rectangle", "hidden UR"),
    "turbot fish": ("turbot",),
    "unique rectangle": ("UR",),
    "BUG": ("BUG+1",),
    "Sue de Coq": ("SdC",),
    "aligned pair exclusion": ("APE",),
    "ALS chain": ("ALS-XY-chain",),
    "Junior Exocet": ("Exocet", "JExocet", "JE"),
    "MSLS": ("multi-sector locked set",),
    "tridagon": ("Thor's hammer", "trivalue oddagon"),
    "intersections": ("locked candidates",),
    "forcing chains": ("forcing chain",),
}


def name_meant(name: object, names: Iterable[str]) -> str:
    known = {_spelling(own): own for own in names}
    accepted = {_spelling(alias): own for own in known.values() for alias in ALIASES.get(own, ())} | known
    if meant := accepted.get(_spelling(name)) or accepted.get(_spelling(name).removesuffix("s")):
        return meant
    if close := difflib.get_close_matches(_spelling(name), known):
        advice = f"did you mean {listed([known[match] for match in close], 'or')}?"
    else:
        advice = f"choose from {', '.join(known.values())}"
    raise InvalidInput(f"{quoted(name)} is not a technique for this puzzle; {advice}")


def _spelling(name: object) -> str:
    """X-wing, x_wing and xwing are one name."""
    return re.sub(r"[\s_/'’-]", "", str(name).lower().replace("color", "colour"))
