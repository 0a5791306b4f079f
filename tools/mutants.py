"""The small wrong changes that mutation testing makes to a source file."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Pow: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Div: [ast.Mult],
    ast.Mod: [ast.Mult],
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
OPPOSITES |= {"actor": "target", "target": "actor", "holder": "held", "held": "holder"}
NOT_RUN = ("annotation", "returns", "bases")


@dataclass(frozen=True)
class Mutant:
    path: Path
    line: int
    last_line: int
    old: str
    new: str
    number: int  # among the file's changes
    in_function: bool

    def __str__(self) -> str:
        where = f"{self.path.as_posix()}:{self.line} #{self.number}"
        return f"{where}: {self.old[:90]}  ->  {self.new[:90]}"

    def tree(self) -> ast.Module:
        tree = ast.parse(self.path.read_bytes())
        _, new, put, _ = list(_changes(tree))[self.number]
        put(new)
        return ast.fix_missing_locations(tree)


def mutants(path: Path) -> Iterator[Mutant]:
    for number, (old, new, _, inside) in enumerate(_changes(ast.parse(path.read_bytes()))):
        texts = (" ".join(ast.unparse(node).split()) for node in (old, new))
        yield Mutant(path, old.lineno, old.end_lineno, *texts, number, inside)


def _changes(parent: ast.AST, inside: bool = False) -> Iterator[tuple]:
    """Each old node, a new one, the way to put it in place, and whether a function runs it."""
    for field, child, put in _children(parent):
        if field in NOT_RUN or isinstance(child, ast.Assert):
            continue
        within = inside or (field == "body" and isinstance(parent, ast.FunctionDef | ast.Lambda))
        if isinstance(parent, ast.ClassDef) and field == "keywords":
            continue
        for new in _replacements(child, field, within):
            yield child, ast.copy_location(new, child), put, within
        yield from _changes(child, within)


def _children(parent: ast.AST) -> Iterator[tuple[str, ast.AST, Callable]]:
    for field, value in ast.iter_fields(parent):
        if isinstance(value, ast.AST):
            yield field, value, lambda new, field=field: setattr(parent, field, new)
        for index, child in enumerate(value if isinstance(value, list) else ()):
            if isinstance(child, ast.AST):
                yield field, child, lambda new, row=value, at=index: row.__setitem__(at, new)


def _but(node: ast.AST, **changes: object) -> ast.AST:
    return type(node)(**dict(ast.iter_fields(node)) | changes)


def _replacements(node: ast.AST, field: str, in_function: bool) -> Iterator[ast.AST]:
    if field in ("test", "ifs"):
        yield from (ast.Constant(False), *([ast.Constant(True)] * (field == "ifs")))
    yield from _other_operators(node)
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
        case ast.Call(ast.Name(name)) if name in OPPOSITES:
            yield _but(node, func=ast.Name(OPPOSITES[name], ast.Load()))
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in OPPOSITES:
            yield _but(node, attr=OPPOSITES[name])
        case ast.Expr(ast.Call() | ast.Yield()) | ast.AugAssign() if in_function:
            yield ast.Pass()
        case ast.keyword("requires", ast.Tuple(needs)):
            for need in needs:
                others = [other for other in needs if other is not need]
                yield _but(node, value=_but(node.value, elts=others))


def _other_operators(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in SWAPS[type(op)]:
                    yield _but(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_but(node, op=other()) for other in SWAPS.get(type(op), ()))
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
