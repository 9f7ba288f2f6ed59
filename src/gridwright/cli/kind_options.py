"""The options that commands take on behalf of the families, made from what the registry says of them."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Sequence

import click

from gridwright.bulk.registry import kinds
from gridwright.cli.options import Decorator, KindChoice, together
from gridwright.cli.usage import option
from gridwright.core.words import listed
from gridwright.families.kind import Kind, Maker, Option, options_in

MakerOf = Callable[[Kind], Maker | None]
Owners = Sequence[tuple[Kind, Option]]  # the kinds that have an option of one name, each with its own

HELP_WIDTH = 50


def kind_argument(maker_of: MakerOf) -> Decorator:
    return click.argument("kind", type=KindChoice(maker_of))


def options_of(maker_of: MakerOf) -> Decorator:
    """Every kind's options for one purpose. One that is not given is None, which no family hears of."""
    by_name = defaultdict(list)
    for kind in kinds():
        for own in options_in(maker_of(kind)):
            by_name[own.name].append((kind, own))
    return together(*(_option(owners, len(kinds(maker_of))) for owners in by_name.values()))


def _option(owners: Owners, kind_count: int) -> Decorator:
    own = owners[0][1]
    section = "Options" if len(owners) == kind_count else f"For {listed(kind.plural for kind, _ in owners)}"
    choices = list(dict.fromkeys(choice for _, each in owners for choice in each.choices))
    type_ = click.Choice(choices) if choices and not own.metavar else int if own.type is int else str
    value = {"is_flag": True} if own.type is bool else {"type": type_, "metavar": own.metavar}
    return option(own.flag, own.name, default=None, section=section, help=_help(owners), **value)


def _help(owners: Owners) -> str:
    plurals = defaultdict(list)
    for kind, own in owners:
        if own.default is not None:
            plurals[own.default].append(kind.plural)
    defaults = [f"{value} for {listed(names)}" if len(plurals) > 1 else str(value) for value, names in plurals.items()]
    sentences = [
        *dict.fromkeys(own.help for _, own in owners),
        *[f"By default {'; '.join(defaults)}."] * bool(defaults),
    ]
    text = " ".join(sentences)
    # Click would break a name such as half-turn at its dash, but leaves alone a paragraph that starts with \b.
    return "\b\n" + textwrap.fill(text, HELP_WIDTH, break_on_hyphens=False) if "-" in text else text
