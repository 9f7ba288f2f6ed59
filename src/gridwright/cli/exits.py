"""How a command ends. It stands apart from `job`, so that a command without input need not import the reader."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from gridwright.cli.output import notice, report_failure
from gridwright.cli.report import WRONG_INPUT
from gridwright.core.errors import InvalidInput


def exit_after(work: Callable[[], int], output: Path | None, describe: Callable[[InvalidInput], str] = str) -> NoReturn:
    """Exit with the status that the work returns, or say what stopped it."""
    try:
        status = work()
    except InvalidInput as error:
        notice(describe(error))
        status = WRONG_INPUT
    except OSError as error:
        status = report_failure(error, output)
    sys.exit(status)
