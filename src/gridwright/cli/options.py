"""The arguments and options that commands share."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import gridwright
from gridwright.bulk.registry import kind_named, kinds
from gridwright.cli.usage import option
from gridwright.core.errors import InvalidInput
from gridwright.families.kind import Kind

if TYPE_CHECKING:
    from gridwright.cli.job import Job
    from gridwright.cli.long_run import LongRun

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FORMATS = ("text", "line", "jsonl", "csv")
WITH_PARQUET = (*FORMATS, "parquet")
BOOK = "book"  # the format of a book or a picture
PICTURE_SUFFIXES = (".pdf", ".svg", ".png")
FORMAT_OF_SUFFIX = {".jsonl": "jsonl", ".json": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".sdm": "line"}
ADVICE_ON_SUFFIX = {  # text under such a name would be a file that nothing opens
    **dict.fromkeys(PICTURE_SUFFIXES, "only print and generate write those"),
    ".parquet": "only generate, rate, explain and hint write those",
    **dict.fromkeys((".gz", ".bz2", ".xz", ".zst", ".zip"), "choose a --format, and pipe the output to a compressor"),
    ".xlsx": "name a .csv, which a spreadsheet opens",
}


def together(*decorators: Decorator) -> Decorator:
    """Several options as one, listed in this order."""
    return lambda command: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


def _output_path(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """None for standard output. A missing folder is told now, and not after the work."""
    if path is not None and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    return None if path == Path("-") else path


def output_to(help: str, required: bool = False) -> Decorator:
    path = click.Path(dir_okay=False, readable=False, path_type=Path)
    return option("-o", "--output", type=path, callback=_output_path, required=required, help=help)


def format_among(formats: Sequence[str], default: str = "text") -> Decorator:
    return option(
        "--format", "format_name", type=click.Choice(formats), help=f"By default {default}, or what -o suggests."
    )


def timeout_for(what: str) -> Decorator:
    help = f"The most time for {what}: 60 by default, and 0 for no limit."
    return option("--timeout", type=click.FloatRange(0), default=60, metavar="SECONDS", help=help)


class KindChoice(click.Choice[str]):
    """The help lists the kinds' names, and their aliases will do too."""

    def __init__(self, having: Callable[[Kind], object] = bool) -> None:
        super().__init__([kind.name for kind in kinds(having)])
        self._having = having

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return kind_named(value, self._having).name
        except InvalidInput as error:
            raise click.UsageError(str(error), ctx) from None


reading = together(
    option(
        "--kind",
        type=KindChoice(),
        help="What a grid is, if it could be more than one.",
    ),
    option("--column", metavar="NAME", help="The column or key that holds the puzzle, if several could."),
    option("--labels/--no-labels", default=None, help="Whether grids have row or column labels, if that is unclear."),
    option("--ignore-unread", is_flag=True, help="Read a link without the rules and drawings that are not understood."),
)
output = output_to("Write to this file instead.")
format_and_output = together(format_among(FORMATS), output)
threads = option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="How many to use. By default, the cores available."
)
seed = option("--seed", type=click.IntRange(0), metavar="S", help="The same seed gives the same random choices.")
threads_and_timeout = together(threads, timeout_for("one puzzle"))
scheduler = option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, such as tcp://127.0.0.1:8786.")
resume_and_scheduler = together(
    option("--resume", is_flag=True, help="Carry on where the same command stopped writing its -o file."), scheduler
)
techniques = option(
    "--techniques", metavar="LIST", help="Use only these techniques or levels, such as singles,naked-pair,x-wing."
)
notation = option(
    "--notation",
    type=click.Choice(["words", "eureka"]),
    default="words",
    help="eureka writes chains and wings as players do on forums: (5=6)r3c4 - (6)r4c4 = (6)r4c1.",
)


def chosen_format(
    format_name: str | None, output: Path | None, default: str = "text", formats: Sequence[str] = FORMATS
) -> str:
    suffix = output.suffix.lower() if output else ""
    if not format_name and suffix == ".parquet" and "parquet" in formats:
        return "parquet"
    if not format_name and suffix in ADVICE_ON_SUFFIX:
        raise click.UsageError(f"this command cannot write a {suffix} file; {ADVICE_ON_SUFFIX[suffix]}")
    return format_name or FORMAT_OF_SUFFIX.get(suffix, default)


def long_run(format_name: str, *no_terms: str) -> "LongRun":
    """For the command that is running. Each of its parameters decides the output, but for those that are named."""
    from gridwright.cli.long_run import LongRun

    context = click.get_current_context()
    given: dict[str, Any] = context.params | {"format_name": format_name}
    terms = {
        parameter.opts[-1]: ascii(value)
        for parameter in context.command.params
        if parameter.name not in ("output", "threads", "resume", "scheduler", *no_terms)
        and (value := given.get(parameter.name or "")) is not None
    }
    terms |= {"command": str(context.command.name), "version of Gridwright": gridwright.__version__}
    return LongRun(given["output"], format_name, terms, given["resume"], given["scheduler"])


class Common(NamedTuple):
    """What every command that reads puzzles and answers each is told."""

    source: str
    kind: str | None
    column: str | None
    labels: bool | None
    ignore_unread: bool
    format_name: str
    output: Path | None
    threads: int | None = 1
    timeout: float = 0
    as_parquet: bool = False  # the command then makes JSON Lines

    def job(self) -> "Job":
        from gridwright.cli.job import Job
        from gridwright.cli.sources import Source
        from gridwright.formats.read.options import Options

        return Job(
            Source(self.source),
            Options(self.kind, self.column, self.labels, self.ignore_unread),
            self.output,
            self.threads,
            self.as_parquet,
        )


def common(*more: Decorator, default_format: str = "text", formats: Sequence[str] = FORMATS) -> Decorator:
    """Adds INPUT, `reading`, --format and -o, and `threads_and_timeout` if named. The command gets one `Common`."""

    def decorator(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**given: Any) -> Any:
            chosen = chosen_format(given["format_name"], given["output"], default_format, formats)
            given |= {"format_name": "jsonl" if chosen == "parquet" else chosen, "as_parquet": chosen == "parquet"}
            return command(Common(**{name: given.pop(name) for name in Common._fields if name in given}), **given)

        source = click.argument("source", metavar="INPUT")
        return together(source, reading, format_among(formats, default_format), output, *more)(gathered)

    return decorator
