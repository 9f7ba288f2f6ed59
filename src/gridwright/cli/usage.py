"""How commands present themselves: help in sections, with examples, and usage errors that say what to do."""

import copy
import inspect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import click

INPUT = (
    "INPUT is a file, - for standard input, or the puzzle itself in quotes. Lines, grids, pencil marks, "
    "JSON, CSV and xlsx are told apart by their content."
)
ONE_INPUT = "Put a puzzle with spaces in quotes. For several files: cat a.txt b.txt | gridwright {} -"


class Option(click.Option):
    """It is listed under its section, and without Click's note of its range, such as [x>=0]."""

    def __init__(self, *arguments: Any, section: str = "Options", **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.section = section

    def get_help_extra(self, context: click.Context) -> Any:
        return {key: note for key, note in super().get_help_extra(context).items() if key != "range"}


class Command(click.Command):
    """Each example is a command line, less the program's name."""

    def __init__(self, *arguments: Any, examples: Sequence[str] = (), **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.examples = examples
        self.takes_input = any(str(parameter.metavar).startswith("INPUT") for parameter in self.params)
        self.allow_extra_args = self.takes_input  # so that `parse_args` can refuse them in better words

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        try:
            extra = super().parse_args(context, arguments)
        except click.MissingParameter as missing:
            if self.takes_input and isinstance(missing.param, click.Argument):
                context.fail(f"there is nothing to read. {INPUT}")
            raise
        if extra and not context.resilient_parsing:
            context.fail(f"{extra[0]!r} is one argument too many. {ONE_INPUT.format(self.name)}")
        return extra

    def format_help_text(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(context, formatter)
        if self.takes_input:
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(INPUT)

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(context):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(context)):
                sections[getattr(parameter, "section", "Options")].append(row)
        for name, rows in sections.items():
            with formatter.section(name):
                formatter.write_dl(rows)

    def format_epilog(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  gridwright {example}\n")


class Commands(click.Group):
    """They are listed in order, by their summaries. Only the one that runs is imported, so that the start is quick."""

    def __init__(self, summaries: Mapping[str, str], **settings: Any) -> None:
        listed = [click.Command(name, help=summary) for name, summary in summaries.items()]
        super().__init__(commands=listed, **settings)

    def resolve_command(self, context: click.Context, arguments: list[str]) -> tuple[Any, Any, list[str]]:
        name, listed, rest = super().resolve_command(context, arguments)
        if listed is None:  # while the shell completes a name
            return name, None, rest
        module = import_module(f"gridwright.cli.commands.{name}")
        (command,) = (copy.copy(each) for each in vars(module).values() if isinstance(each, Command))
        command.help = f"{listed.help}\n\n{inspect.cleandoc(command.help or '')}"
        return name, command, rest

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


command = partial(click.command, cls=Command)
option = partial(click.option, cls=Option)
