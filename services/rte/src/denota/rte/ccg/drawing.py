"""A derivation as lines of text."""

from collections.abc import Iterator

from denota.rte.ccg.derivation import Derivation

_RULES = {"fa": ">", "ba": "<", "fc": ">B", "bc": "<B", "bx": "<Bx", "tr": ">T", "coord": "&"}


def drawing(node: Derivation) -> list[str]:
    """Lines of one length: the words on top, and a rule under each constituent."""
    width = len(node.category)
    if node.token:
        width = max(width, len(node.token.word))
        return [node.token.word.center(width), node.category.center(width)]
    blocks = [drawing(child) for child in node.children]
    height = max(map(len, blocks))
    padded = [block + [" " * len(block[0])] * (height - len(block)) for block in blocks]
    lines = ["  ".join(row).center(width) for row in zip(*padded, strict=True)]
    width = len(lines[0])
    return [*lines, _RULES.get(node.rule, "").rjust(width, "-"), node.category.center(width)]


def outline(node: Derivation, formulas: bool, depth: int = 0) -> Iterator[str]:
    label = f'"{node.token.word}"' if node.token else _RULES.get(node.rule, "")
    formula = f"   {node.formula}" if formulas and node.formula else ""
    yield f"{'  ' * depth}{node.category} {label}{formula}"
    for child in node.children:
        yield from outline(child, formulas, depth + 1)
