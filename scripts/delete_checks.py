"""Delete each check in `crypto`, `protocol` and `link` in turn, and name any that no test misses.

    python scripts/delete_checks.py [FILE...] [--tests PATH...]

A check is a `raise`, a call that only checks, a check of a field's shape, a `return` of a refusal,
or one part of the condition for any of these. No file is changed: each deletion is made in a forked
process, which runs the tests that reach that line, quickest first, until one fails. Needs Unix.
"""

import argparse
import ast
import gc
import os
import re
import signal
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from time import process_time
from types import CodeType, FunctionType

import coverage
import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ("crypto", "protocol", "link")
SOURCES = [path for layer in LAYERS for path in sorted(ROOT.glob(f"koikoi_net/{layer}/*.py"))]
TESTS = [ROOT / "tests" / folder for folder in (*LAYERS, "wording")]
# Slow, and chance is no way to hold a check.
LEFT_OUT = "not test_uniform_deal and not test_properties and not give_one_verdict"
LEFT_OUT += " and not put_back"  # these pass by finding a fault

# Each of these returns its first argument, once it has passed.
SHAPE = re.compile(r"array|binary|integer|typed|decode_name")
CHECKING = re.compile(r"check|read_points|judge|verify|add_shares")
PREDICATE = re.compile(r"is_|made_|_is_")
REFUSAL = re.compile(r"return (False|.*Altered\()")
Function = ast.FunctionDef | ast.AsyncFunctionDef


def deletions(function: Function) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each check in a function, and what stands there without it."""
    for node in ast.walk(function):
        match node:
            case ast.Raise():
                yield node, ast.Pass()
            case ast.Call(ast.Name(name), [value, *_]) if SHAPE.fullmatch(name):
                yield node, value
            case ast.Call(ast.Name("read_points"), [value]):
                yield node, ast.parse(f"[{ast.unparse(value)}]", mode="eval").body
            case ast.Expr(ast.Call(called, arguments)):
                if CHECKING.search(" ".join(map(ast.unparse, [called, *arguments[:1]]))):
                    yield node, ast.Pass()
                for part in ast.walk(node):  # several things checked in one call
                    if isinstance(part, ast.Starred) and CHECKING.search(ast.unparse(node)):
                        yield part, ast.Starred(ast.Tuple([], ast.Load()), ast.Load())
            case ast.Return(ast.Constant(False)) if node is function.body[-1]:
                pass  # without it the function returns None, which is as false
            case ast.Return() if REFUSAL.match(ast.unparse(node)):
                yield node, ast.Pass()
            case ast.Return(ast.BoolOp() as condition) if PREDICATE.match(function.name):
                yield from parts(condition)
            case ast.If(_, [ast.Return(ast.Constant(None)) as refusal]):
                yield refusal, ast.Pass()
            case ast.If(
                condition, [*_, ast.Raise() | ast.Break() | ast.Return(ast.Constant(False))]
            ):
                yield from parts(condition)


def parts(condition: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    for node in ast.walk(condition):
        if isinstance(node, ast.BoolOp):
            yield from ((part, ast.Constant(isinstance(node.op, ast.And))) for part in node.values)


def checks_in(path: Path) -> Iterator[tuple[int, str, ast.Module]]:
    """The line and text of each check, and the module without it."""
    module = ast.parse(path.read_text())
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    for node in (node for holder in (module, *classes) for node in holder.body):
        for check, without in deletions(node) if isinstance(node, Function) else ():
            changed = deepcopy(module, {id(check): ast.copy_location(deepcopy(without), check)})
            yield check.lineno, ast.unparse(check), ast.fix_missing_locations(changed)


def replace_functions(path: Path, module: ast.Module) -> None:
    """In place, so that it holds for every module that has imported them."""

    def inside(code: CodeType) -> Iterator[CodeType]:
        for constant in code.co_consts:
            if isinstance(constant, CodeType) and "<" not in constant.co_qualname:
                yield from (constant, *inside(constant))

    codes = {code.co_qualname: code for code in inside(compile(module, path, "exec"))}
    for function in gc.get_objects():
        if type(function) is FunctionType and function.__code__.co_filename == str(path):
            function.__code__ = codes.get(function.__code__.co_qualname, function.__code__)


def passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


def is_missed(path: Path, module: ast.Module, limits: dict[pytest.Item, int]) -> bool:
    """Whether a test fails, or hangs, once the code in `path` is that of `module`."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 1, -signal.SIGALRM), f"cannot change {path}"
        return status != 0
    status = 2
    try:
        replace_functions(path, module)
        for test, seconds in limits.items():
            signal.alarm(seconds)
            if not passes(test):
                os._exit(1)
        status = 0
    finally:
        os._exit(status)


class Deleter:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths

    def pytest_runtestloop(self, session: pytest.Session) -> None:
        tracer = coverage.Coverage(None, config_file=False, include=list(map(str, self.paths)))
        seconds = {}
        with tracer.collect():
            for test in session.items:
                tracer.switch_context(test.nodeid)
                start = process_time()
                if not passes(test):
                    pytest.exit(f"{test.nodeid} fails with every check in place", 2)
                seconds[test] = process_time() - start
        quickest_first = sorted(seconds, key=seconds.__getitem__)

        tried = unheld = 0
        for path in self.paths:
            reached = tracer.get_data().contexts_by_lineno(str(path))
            for line, text, module in checks_in(path):
                tests = [test for test in quickest_first if test.nodeid in reached.get(line, ())]
                tried += 1
                if not is_missed(
                    path, module, {test: 5 + int(20 * seconds[test]) for test in tests}
                ):
                    unheld += 1
                    print(f"{path.relative_to(ROOT)}:{line}: no test misses {text}", flush=True)
        pytest.exit(f"{tried - unheld} of {tried} checks are held by a test", int(unheld > 0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=SOURCES)
    parser.add_argument("--tests", nargs="+", type=Path, default=TESTS)
    given = parser.parse_args()
    options = [
        "-q",
        "--tb=no",
        "-p",
        "no:cacheprovider",
        "--timeout=0",
        "-k",
        LEFT_OUT,
        *map(str, given.tests),
    ]
    sys.exit(pytest.main(options, [Deleter([path.resolve() for path in given.files])]))
