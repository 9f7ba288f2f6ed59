"""What a sum technique notes, besides the notes that all techniques make."""

from gridwright.kernels.jit import Struct, subroutine
from gridwright.logic.compiled.notes import END, note, report
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.sum_fields import MAX_LINES

# The subject says what was looked at, so that the same step can be asked for again. It is the first note.
SUBJECT, LINE, STRUCK = range(END + 1, END + 4)


@subroutine
def lines_to_search(state: Struct) -> range:
    """Only the subject's, if there is one."""
    if state.subject != NONE:
        return range(state.subject % MAX_LINES, state.subject % MAX_LINES + 1)
    return range(state.line_count)


@subroutine
def look_at(state: Struct, subject: int) -> None:
    """Begin a finding, and forget any that came to nothing."""
    state.note_count = state.kept_notes
    note(state, SUBJECT, subject, NONE, NONE)


@subroutine
def has_outcome(state: Struct) -> bool:
    return bool(state.note_count > state.kept_notes + 1)


@subroutine
def name_line(state: Struct, line: int) -> None:
    note(state, LINE, line, NONE, NONE)


@subroutine
def report_line(state: Struct, line: int, looked_at: int) -> bool:
    """Report the finding, if it has an outcome. `looked_at` is how many sums a person has to write down for it."""
    if not has_outcome(state):
        return False
    name_line(state, line)
    state.looked_at = looked_at
    return report(state)
