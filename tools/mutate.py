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
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

from tools.mutants import Mutant, mutants

SOURCES = ["src/tussle/dice", "src/tussle/engine", "src/tussle/rulesets"]
TESTS = ["tests/dice", "tests/engine", "tests/rulesets"]
QUIETLY = ["--assert=plain", "--tb=no", "-pno:cacheprovider", "-pno:hypothesispytest", "-pno:xdist"]
MOST_BYTES = 2 * 10**9


def forked(work: Callable[[], object], seconds: int = 0) -> object:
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


def reach(tests: list[pytest.Item], files: set[str]) -> dict[tuple[str, int], list[int]]:
    """The tests that run each line, quickest first."""
    lines: set[tuple[str, int]] = set()

    def trace(frame, event, arg):
        if frame.f_code.co_filename not in files:
            return None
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
    for _, number, run in sorted(runs):
        for line in run:
            reached[line].append(number)
    return reached


def codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def swap_in(mutant: Mutant, functions: list[FunctionType]) -> None:
    name = str(mutant.path.resolve())
    before = list(codes(compile(mutant.path.read_bytes(), name, "exec")))
    after = defaultdict(list)
    for code in codes(compile(mutant.tree(), name, "exec")):
        after[code.co_qualname, code.co_firstlineno].append(code)
    for function in functions:
        old = function.__code__
        if old.co_filename == name and old in before:
            fitting = after[old.co_qualname, old.co_firstlineno]
            function.__code__ = next((c for c in fitting if c.co_freevars == old.co_freevars), old)


class InFunctions:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, changes: list[Mutant], report: Callable[[Mutant, bool], None]) -> None:
        self.changes, self.report = changes, report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        tests, files = session.items, {str(each.path.resolve()) for each in self.changes}
        for game in ("oath", "aftermath"):
            __import__(f"tussle.rulesets.{game}")
        if session.testsfailed or not (reached := forked(lambda: reach(tests, files))):
            pytest.exit("The tests must pass first.", returncode=2)
        for cache in caches():
            cache.cache_clear()
        functions = [each for each in gc.get_objects() if isinstance(each, FunctionType)]
        functions = [each for each in functions if each.__code__.co_filename in files]
        gc.freeze()
        for mutant in self.changes:
            name, lines = str(mutant.path.resolve()), range(mutant.line, mutant.last_line + 1)
            numbers = dict.fromkeys(n for line in lines for n in reached.get((name, line), ()))

            def survives(mutant=mutant, numbers=numbers) -> bool:
                try:
                    swap_in(mutant, functions)
                except Exception:
                    return True  # it was never tried, so it must not count as killed
                return all(passes(tests[number]) for number in numbers)

            self.report(mutant, bool(forked(survives, seconds=40)))
        return True


def quick_tests_pass(tests: list[str]) -> bool:
    return pytest.main([*QUIETLY, "-x", "-k", "not every_face and not properties", *tests]) == 0


def survives_import(mutant: Mutant) -> bool:
    usual, name = SourceFileLoader.get_code, str(mutant.path.resolve())
    mutated = compile(mutant.tree(), name, "exec")

    def get_code(loader: SourceFileLoader, module: str) -> CodeType | None:
        return mutated if loader.path == name else usual(loader, module)

    def work() -> bool:
        SourceFileLoader.get_code = get_code
        mirror = Path("tests", *mutant.path.parts[2:-1])
        return quick_tests_pass(TESTS if mirror.name in ("engine", "rulesets") else [str(mirror)])

    return bool(forked(work, seconds=60))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mutate", description=__doc__)
    parser.add_argument("path", nargs="*", default=SOURCES, help="source files or folders")
    parser.add_argument("--only", type=Path, help="try only the survivors in this earlier output")
    parser.add_argument("--kind", choices=("functions", "declarations"), help="both by default")
    args = parser.parse_args()
    files = [file for p in map(Path, args.path) for file in sorted(p.rglob("*.py")) or [p]]
    changes = [mutant for file in files for mutant in mutants(file)]
    if args.only:
        earlier = set(args.only.read_text(encoding="utf-8").splitlines())
        changes = [mutant for mutant in changes if str(mutant) in earlier]

    tally: Counter[tuple[str, bool]] = Counter()
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8") as out:

        def report(mutant: Mutant, survived: bool) -> None:
            tally[mutant.path.parts[2], survived] += 1
            if survived:
                print(mutant, file=out, flush=True)

        # These go first, while this process has imported nothing of Tussle.
        if args.kind != "functions":
            if not forked(lambda: quick_tests_pass(TESTS)):
                sys.exit("The tests must pass first.")
            for mutant in changes:
                if not mutant.in_function:
                    report(mutant, survives_import(mutant))
        if args.kind != "declarations":
            plugin = InFunctions([mutant for mutant in changes if mutant.in_function], report)
            pytest.main([*QUIETLY, "-qq", *TESTS], plugins=[plugin])
    for package in sorted({package for package, _ in tally}):
        killed, survived = tally[package, False], tally[package, True]
        print(f"{package}: {killed + survived} mutants, {killed} killed, {survived} survived")


if __name__ == "__main__":
    main()
