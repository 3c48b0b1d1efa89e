"""Turns a tree back into source, with each statement on the line that it came from."""

import ast

from fishbuzz.build.shrink.modules import nodes_in


def on_original_lines(tree: ast.Module) -> str:
    for node in nodes_in([tree]):
        if isinstance(node, ast.stmt | ast.ExceptHandler) and getattr(node, "body", None) == []:
            node.body.append(ast.Pass(lineno=node.lineno + 1, col_offset=0))  # type: ignore[union-attr]
        if isinstance(node, ast.Try) and not (node.handlers or node.finalbody):
            node.finalbody.append(ast.Pass(lineno=node.lineno + 1, col_offset=0))
        # `unparse` would bracket the right side of `a, b = b, a`, and MicroPython would then allocate it.
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple) and node.value.elts:
            node.value = ast.Name(ast.unparse(node.value)[1:-1])
    packed = [line for line in ast.unparse(tree).split("\n") if line]
    pairs = zip(_statements(ast.parse("\n".join(packed))), _statements(tree), strict=True)
    wanted = {printed.lineno: original.lineno for printed, original in pairs}
    lines: list[str] = []
    for number, line in enumerate(packed, 1):
        lines += [""] * (wanted.get(number, 0) - 1 - len(lines))
        lines.append(line)
    return "\n".join(lines) + "\n"


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in nodes_in([tree]) if isinstance(node, ast.stmt)]
