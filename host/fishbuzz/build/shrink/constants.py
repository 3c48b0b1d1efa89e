"""Puts each constant's value wherever it is used, across modules, as `const` does within one.

A constant is an upper-case global that is given a whole number, a short string or `const` bytes, once, at the
top level of its module. A call to a function of nothing but whole-number arithmetic counts too.
"""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from fishbuzz.build.shrink import scopes
from fishbuzz.build.shrink.modules import Modules, defined_by, imported, nodes_in

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
}

# MicroPython keeps one copy of a string this short, however many files have it.
_SHORT_BYTES = 10

Value = int | bytes | str


def inline(modules: Modules) -> None:
    """The definitions and imports stay, for a later pass to find unused."""
    constants = _Constants(modules)
    for name, tree in modules.items():
        _Inliner(constants, name).visit(tree)


class _Constants:
    def __init__(self, modules: Modules) -> None:
        self._imports = {name: imported(tree) for name, tree in modules.items()}
        self._definitions = {name: _bound_once(tree) for name, tree in modules.items()}
        self._set_from_outside = set(map(_attribute_set_by, nodes_in(modules.values())))
        self._following: set[tuple[str, str]] = set()
        self._known: dict[tuple[str, str], Value | None] = {}
        # All at once, before any definition is rewritten.
        everything = [(module, name) for module, names in self._definitions.items() for name in names]
        self._known = {key: self._named(*key) for key in everything}

    def value(self, node: ast.expr, module: str, variables: Mapping[str, Value | None] = {}) -> Value | None:
        match node:
            case ast.Constant(value=int(whole)) if not isinstance(whole, bool):
                return whole
            case ast.Constant(value=str(text)) if len(text.encode()) <= _SHORT_BYTES:
                return text
            case ast.Call(func=ast.Name(id="const"), args=[ast.Constant(value=bytes(data))]):
                return data
            case ast.Name(id=name, ctx=ast.Load()):
                return variables[name] if name in variables else self._named(module, name)
            case ast.Attribute(value=ast.Name(id=owner), attr=name, ctx=ast.Load()):
                if isinstance(self._definitions[module].get(owner), ast.ImportFrom):
                    return self._named(".".join(self._imports[module][owner]), name)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name not in variables:
                values = [self.value(each, module, variables) for each in args]
                return values[0] if name == "const" else self._called(module, name, values)
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                number = self.value(inner, module, variables)
                return -number if isinstance(number, int) else None
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                first, second = self.value(left, module, variables), self.value(right, module, variables)
                if isinstance(first, int) and isinstance(second, int):
                    return _OPERATORS[type(op)](first, second)
        return None

    def _named(self, module: str, name: str) -> Value | None:
        if not name.isupper() or name in self._set_from_outside:
            return None
        if self._known:
            return self._known.get((module, name))
        with self._definition(module, name) as (module, node):
            return self.value(node.value, module) if isinstance(node, ast.Assign) else None

    def _called(self, module: str, name: str, values: list[Value | None]) -> Value | None:
        with self._definition(module, name) as (module, node):
            if not isinstance(node, ast.FunctionDef) or node.decorator_list or None in values:
                return None
            if node.name in self._set_from_outside or ast.Yield in map(type, nodes_in([node])):
                return None
            arguments = [each.arg for each in nodes_in([node.args]) if isinstance(each, ast.arg)]
            if not len(values) == len(arguments) == len(node.args.args):
                return None
            variables = dict(zip(arguments, values, strict=True))
            for statement in node.body:
                match statement:
                    case ast.Assign(targets=[ast.Name(id=variable)], value=value) if (
                        None not in variables.values()
                    ):
                        variables[variable] = self.value(value, module, variables)
                    case ast.Return(value=ast.expr() as value) if None not in variables.values():
                        return self.value(value, module, variables)
                    case _:
                        break
            return None

    @contextmanager
    def _definition(self, module: str, name: str) -> Iterator[tuple[str, ast.stmt | None]]:
        """Where a name is defined, through any imports. Nowhere, if it is met again while it is in use."""
        key = module, name
        if key in self._following or module not in self._definitions:
            yield module, None
            return
        self._following.add(key)
        node = self._definitions[module].get(name)
        if isinstance(node, ast.ImportFrom):
            with self._definition(*self._imports[module][name]) as found:
                yield found
        else:
            yield module, node
        self._following.remove(key)


def _attribute_set_by(node: ast.AST) -> str | None:
    match node:
        case ast.Attribute(attr=name, ctx=ast.Store() | ast.Del()):
            return name
        case ast.Call(func=ast.Name(id="setattr"), args=[_, ast.Constant(value=str(name)), _]):
            return name
    return None


def _bound_once(tree: ast.Module) -> dict[str, ast.stmt]:
    """The top-level definitions and `from` imports whose names mean nothing else anywhere in the module."""
    bindings = Counter(mention.name for mention in scopes.mentions(tree) if mention.binds)
    found = {name: node for node in tree.body if (name := defined_by(node))}
    for node in nodes_in([tree]):
        if isinstance(node, ast.ImportFrom):
            found |= {alias.asname or alias.name: node for alias in node.names}
    return {name: node for name, node in found.items() if bindings[name] == 1}


class _Inliner(ast.NodeTransformer):
    def __init__(self, constants: _Constants, module: str) -> None:
        self._constants = constants
        self._module = module
        self._in_braces = False

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Only a number is sure to be printable there."""
        outer, self._in_braces = self._in_braces, True
        self.generic_visit(node)
        self._in_braces = outer
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute | ast.Call) -> ast.AST:
        value = self._constants.value(node, self._module)
        if value is None or (self._in_braces and not isinstance(value, int)):
            return self.generic_visit(node)
        # As an operation, a negative number is printed with the brackets that it needs.
        if isinstance(value, int) and value < 0:
            return ast.UnaryOp(ast.USub(), ast.Constant(-value))
        return ast.Constant(value)

    visit_Attribute = visit_Call = visit_Name

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if node.col_offset:  # one that isn't at the top level would load its module for nothing
            node.names = [alias for alias in node.names if self._is_wanted(alias.asname or alias.name)]
        return node if node.names else None

    def _is_wanted(self, name: str) -> bool:
        return not isinstance(self._constants.value(ast.Name(name, ast.Load()), self._module), int)
