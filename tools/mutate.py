"""Mutation testing: `python -m tools.mutate [PATH ...]` prints each change that no test notices.

No file is touched: each mutant lives in a forked process, so this needs Linux or macOS. A change
inside a function is swapped into the running program, and meets only the tests that reach its
lines. Any other change needs a fresh import, and meets its package's tests.

mutmut would be the usual tool, but it leaves decorated functions alone, and every rule is one.
"""

import argparse
import gc
import os
import pickle
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from random import Random
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

from tools.mutants import Mutant, mutants

SOURCES = [
    "src/tussle/dice",
    "src/tussle/engine",
    "src/tussle/running",
    "src/tussle/sheets",
    "src/tussle/rulesets",
]
TESTS = ["tests/dice", "tests/engine", "tests/rulesets"]
QUIETLY = ["--assert=plain", "--tb=no", "-pno:cacheprovider", "-pno:hypothesispytest", "-pno:xdist"]
QUICK = ["--ignore-glob=*/test_every_face.py", "--ignore-glob=*/test_properties.py"]
QUICKEST = [*QUICK, "--ignore-glob=*/test_agreement.py"]
GAMES = {"oath", "aftermath", "pf1", "fifth"}
MOST_BYTES = 2 * 10**9


def forked(work: Callable[[], object], seconds: float = 0) -> object:
    """What `work` gives in a process of its own, or None if it fails or runs away."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            signal.setitimer(signal.ITIMER_PROF, seconds)
            if sys.platform == "linux":
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else None


def passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


def caches() -> list:
    return [each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper"]


def reach(tests: list[pytest.Item], files: set[str]) -> dict[tuple[str, int], list]:
    """The seconds and the number of each test that runs each line."""
    lines: set[tuple[str, int]] = set()

    def trace(frame, event, arg):
        if frame.f_code.co_filename not in files:
            return None
        if event == "line":
            lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    runs, ours = [], [cache for cache in caches() if cache.__module__.startswith("tussle")]
    for number, test in enumerate(tests):
        for cache in ours:
            cache.cache_clear()
        start = time.process_time()
        sys.settrace(trace)
        passed = passes(test)
        sys.settrace(None)
        if not passed:
            print(f"{test.nodeid} fails with no mutant.", file=sys.stderr)
            return {}
        runs.append((time.process_time() - start, number, set(lines)))
        lines.clear()
    reached = defaultdict(list)
    for seconds, number, run in runs:
        for line in run:
            reached[line].append((seconds, number))
    return reached


def codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def swap_in(mutant: Mutant, functions: list[FunctionType]) -> None:
    """It raises ValueError if a closure no longer fits its code, or there is nothing to swap."""
    name = str(mutant.path.resolve())
    if not any(function.__code__.co_filename == name for function in functions):
        raise ValueError(name)
    before = list(codes(compile(mutant.path.read_bytes(), name, "exec")))
    after = defaultdict(list)
    for code in codes(compile(mutant.tree(), name, "exec")):
        after[code.co_qualname, code.co_firstlineno].append(code)
    for function in functions:
        old = function.__code__
        if old.co_filename == name and old in before:
            fitting = after[old.co_qualname, old.co_firstlineno]
            (function.__code__,) = (c for c in fitting if c.co_freevars == old.co_freevars)


class Swapper:
    """A pytest plugin that takes over once the tests are collected, and tries what it can."""

    def __init__(self, changes: list[Mutant]) -> None:
        self.changes = changes
        self.survived: dict[Mutant, bool] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        tests, files = session.items, {str(each.path.resolve()) for each in self.changes}
        gc.unfreeze()  # the tests' own set-up freezes, which hides functions and caches from us
        list(import_module("tussle.rulesets").rulesets())  # so that no test is credited with this
        reached, loaded = forked(lambda: (reach(tests, files), list(sys.modules))) or ({}, [])
        for module in loaded:  # a mutant cannot be swapped into what a test has yet to import
            if module.startswith("tussle."):
                import_module(module)
        for cache in caches():
            cache.cache_clear()
        functions = [each for each in gc.get_objects() if isinstance(each, FunctionType)]
        functions = [each for each in functions if each.__code__.co_filename in files]
        gc.freeze()
        for mutant in self.changes:
            name, lines = str(mutant.path.resolve()), range(mutant.line, mutant.last_line + 1)
            runs = sorted({run for line in lines for run in reached.get((name, line), ())})

            def verdict(mutant=mutant, runs=runs) -> str:
                try:
                    swap_in(mutant, functions)
                except ValueError:
                    return "untried"
                return "survived" if all(passes(tests[n]) for _, n in runs) else "killed"

            seconds = 2 + sum(seconds for seconds, _ in runs)  # those were slowed by tracing
            if runs and (fate := forked(verdict, seconds)) != "untried":
                self.survived[mutant] = fate == "survived"
        return True


def swapped(changes: list[Mutant]) -> dict[Mutant, bool]:
    plugin = Swapper(changes)
    pytest.main([*QUIETLY, *QUICK, *TESTS], plugins=[plugin])
    return plugin.survived


def quick_tests_pass(tests: list[str], which: list[str] = QUICKEST) -> bool:
    return pytest.main([*QUIETLY, "-x", *which, *tests]) == 0


def seconds_to_pass() -> float | None:
    """With no mutant."""
    return time.process_time() if quick_tests_pass(TESTS, QUICK) else None


def survives_import(mutant: Mutant, seconds: float) -> bool:
    usual, name = SourceFileLoader.get_code, str(mutant.path.resolve())
    mutated = compile(mutant.tree(), name, "exec")

    def get_code(loader: SourceFileLoader, module: str) -> CodeType | None:
        return mutated if loader.path == name else usual(loader, module)

    def work() -> bool:
        SourceFileLoader.get_code = get_code
        package, folder = mutant.path.parts[2], mutant.path.parent.name
        others = [f"--ignore=tests/rulesets/{game}" for game in GAMES if folder in GAMES - {game}]
        own = [each for each in TESTS if each.startswith(f"tests/{package}")]
        return quick_tests_pass([*others, *(own if own and package != "engine" else TESTS)])

    return bool(forked(work, seconds))


def tried(changes: list[Mutant], minutes: float) -> Iterator[tuple[Mutant, bool]]:
    """This process never imports Tussle, so that each fork of it can do so afresh."""
    if not (usual := forked(seconds_to_pass)):
        sys.exit("The tests must pass first.")
    known = forked(lambda: swapped([each for each in changes if each.in_function])) or {}
    yield from known.items()
    slow = [each for each in changes if each not in known]
    print(f"{len(known)} swapped in, and {len(slow)} to try by import", flush=True)
    Random(0).shuffle(slow)
    stop = time.monotonic() + 60 * minutes
    for mutant in slow:
        if time.monotonic() < stop:
            yield mutant, survives_import(mutant, seconds=2 + 3 * usual)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mutate", description=__doc__)
    parser.add_argument("path", nargs="*", default=SOURCES, help="source files or folders")
    parser.add_argument("--only", type=Path, help="try only the survivors in this earlier output")
    parser.add_argument("--minutes", type=float, default=60, help="for those tried by import")
    parser.add_argument("--tests", nargs="+", default=TESTS[:], help="the tests to try them with")
    args = parser.parse_args()
    TESTS[:] = args.tests
    files = [file for p in map(Path, args.path) for file in sorted(p.rglob("*.py")) or [p]]
    changes = [mutant for file in files for mutant in mutants(file)]
    if args.only:
        earlier = set(args.only.read_text(encoding="utf-8").splitlines())
        changes = [mutant for mutant in changes if str(mutant) in earlier]

    for library in ("icepool", "msgspec", "sqlite3"):  # once, and not in every fork
        import_module(library)
    tally: Counter[bool] = Counter()
    for mutant, survived in tried(changes, args.minutes):
        tally[survived] += 1
        if survived:
            print(mutant, flush=True)
    left = len(changes) - tally.total()
    print(
        f"{len(changes)} mutants, {tally[False]} killed, {tally[True]} survived, {left} not tried"
    )


if __name__ == "__main__":
    main()
