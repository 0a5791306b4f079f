"""What long studies share: a way to report progress, and a way to say no."""

from collections.abc import Callable

from tussle.errors import UnreadableInput

# Told how much of the work is done, from 0 to 1. It can stop the study by raising.
Progress = Callable[[float], None]


def unwatched(done: float) -> None:
    pass


def part(progress: Progress, start: float, end: float) -> Progress:
    """For one stage of a study."""
    return lambda done: progress(start + (end - start) * done)


class TooLarge(UnreadableInput):
    """A study would not finish. The message gives its size, and what to cut."""
