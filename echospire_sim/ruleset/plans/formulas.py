"""Formulas: parsed to a tree, folded, and turned into the core's terms. None is ever run as Python."""

import ast
import keyword
import re
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from echospire_sim.core.effects.formulas import operate
from echospire_sim.core.limits import MAX_COUNTS, MAX_FORMULA_DEPTH, MAX_NUMBER, MAX_RUNNING, MOVES_REMEMBERED
from echospire_sim.core.vocabulary import Operator, Read
from echospire_sim.errors import quoted, unknown
from echospire_sim.ruleset.schema.formula_names import COUNTED_GROUPS, COUNTED_ZONES, Reading


class Operation(NamedTuple):
    symbol: str
    left: "Expression"
    right: "Expression"


Expression = int | Reading | Operation


class FormulaError(ValueError):
    pass


_SYMBOLS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "/", ast.Mod: "%",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip
_OPERATORS = {
    "+": Operator.ADD, "*": Operator.MULTIPLY, "/": Operator.DIVIDE, "%": Operator.REMAINDER,
    "==": Operator.EQUAL, "!=": Operator.UNEQUAL, "<": Operator.LESS, ">": Operator.GREATER,
    "and": Operator.AND, "or": Operator.OR, "min": Operator.MIN, "max": Operator.MAX, "roll": Operator.ROLL,
}  # fmt: skip
# The rest of the core's stack is for the tests that wrap a formula into a price.
MAX_NESTING = MAX_FORMULA_DEPTH - 6
_FUNCTIONS = ("min", "max", "roll", "count")
# Put before a name in the test of a count of bodies, where `target` is always there.
EACH = "each "
TESTS = ("==", "!=", "<", "<=", ">", ">=", "and", "or")
_GRAMMAR = "Use whole numbers, names, + - * / %, == != < <= > >=, and, or, not, min(), max(), roll() and count()."


def parse(formula: int | str, resolve: Callable[[str], Expression]) -> Expression:
    """`resolve` gives the meaning of a dotted name, or raises `FormulaError`."""
    expression = formula if isinstance(formula, int) else _build(_syntax(formula), resolve)
    if len(counts_in(expression)) > MAX_COUNTS:
        raise FormulaError(f"a formula can hold {MAX_COUNTS} different counts.")
    return _number(expression) if isinstance(expression, int) else expression


@lru_cache(maxsize=4096)
def _syntax(formula: str) -> ast.expr:
    # Python would read `min(turn, 1,000)` as `min(turn, 1, 0)`.
    if grouped := re.search(r"[0-9]+,0[0-9]{2}", formula):
        raise FormulaError(f"write {quoted(grouped[0])} without its comma.")
    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(" ".join(formula.lower().split()), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError, Warning):
        raise FormulaError(f"cannot read the formula {quoted(formula)}. {_hint(formula)}") from None
    if not _fits(tree, MAX_NESTING):
        raise FormulaError(f"this formula nests more than {MAX_NESTING} deep. Simplify it.")
    return tree


def _fits(node: ast.AST, levels: int) -> bool:
    # A chain of comparisons is joined by an `and` that is not written.
    levels -= 1 + (isinstance(node, ast.Compare) and len(node.ops) > 1)
    return levels >= 0 and all(_fits(child, levels) for child in ast.iter_child_nodes(node))


def _hint(formula: str) -> str:
    words = set(re.findall(r"\w+", formula.lower())) - {"and", "or", "not"}
    if reserved := sorted(filter(keyword.iskeyword, words)):
        return f"'{reserved[0]}' is a reserved word. Rename what it stands for."
    return "Write == to compare." if re.search(r"(?<![=!<>])=(?!=)", formula) else _GRAMMAR


def _number(value: int, most: int = MAX_NUMBER) -> int:
    if abs(value) > most:
        raise FormulaError(f"{quoted(value)} is too large. Keep numbers within {most:,}.")
    return value


def _build(node: ast.expr, resolve: Callable[[str], Expression]) -> Expression:
    def inner(child: ast.expr) -> Expression:
        return _build(child, resolve)

    match node:
        case ast.Constant(value=int(value)):
            return _number(int(value))
        case ast.Name(id=name):
            return resolve(name)
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            return resolve(f"{owner}.{name}")
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return combine("-", 0, inner(operand)) if isinstance(sign, ast.USub) else inner(operand)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return combine("==", inner(operand), 0)
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _SYMBOLS:
            return combine(_SYMBOLS[type(operator)], inner(left), inner(right))
        case ast.BoolOp(op=operator, values=values):
            return _chain(_SYMBOLS[type(operator)], [inner(value) for value in values])
        case ast.Compare(left=left, ops=tests, comparators=rest) if all(type(t) in _SYMBOLS for t in tests):
            return _compare([_SYMBOLS[type(test)] for test in tests], [inner(side) for side in (left, *rest)])
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            if name not in _FUNCTIONS:
                raise FormulaError(unknown("function", name, _FUNCTIONS))
            if name == "count":
                return _count(arguments, resolve)
            if len(arguments) < 2 or (name == "roll" and len(arguments) > 2):
                raise FormulaError(f"{name}() takes two numbers, as in {name}(1, 6).")
            return _chain(name, [inner(argument) for argument in arguments])
    raise FormulaError(f"{quoted(ast.unparse(node))} is not allowed in a formula. {_GRAMMAR}")


def _count(arguments: list[ast.expr], resolve: Callable[[str], Expression]) -> Reading:
    """In its filter, `card` is each card of a pile in turn, or `target` each body of a group."""
    if len(arguments) != 2 or not isinstance(arguments[0], ast.Name):
        raise FormulaError("count() takes a pile or a group, and a test, as in count(hand, card.type == attack).")
    what = arguments[0].id
    if what not in COUNTED_ZONES and what not in COUNTED_GROUPS:
        raise FormulaError(unknown("pile or group", what, [*COUNTED_ZONES, *COUNTED_GROUPS]))
    only = _build(arguments[1], lambda name: resolve(f"{EACH}{name}" if what in COUNTED_GROUPS else name))
    if counts_in(only) or has_roll(only):
        raise FormulaError("the test in a count() can neither count nor roll.")
    if what in COUNTED_GROUPS:
        return Reading(Read.COUNT_BODIES, what, who=COUNTED_GROUPS[what], only=only)
    return Reading(Read.COUNT_CARDS, COUNTED_ZONES[what][1], COUNTED_ZONES[what][0], only=only)


def counts_in(expression: Expression) -> list[Reading]:
    return list(dict.fromkeys(reading for reading in readings(expression) if reading.only is not None))


def _compare(symbols: list[str], sides: list[Expression]) -> Expression:
    # What stands in the middle is worked out twice, so a roll would be rolled twice and nesting would double.
    if any(isinstance(side, Operation) for side in sides[1:-1]):
        raise FormulaError("only a name can stand between two comparisons. Write them apart, with 'and'.")
    for at, symbol in enumerate(symbols):
        _check_memory(symbol, *sides[at : at + 2])
        _check_memory(symbol.translate(str.maketrans("<>", "><")), sides[at + 1], sides[at])
    return _chain("and", [combine(symbol, *sides[at : at + 2]) for at, symbol in enumerate(symbols)])


def _check_memory(symbol: str, left: Expression, right: Expression) -> None:
    is_memory = isinstance(left, Reading) and left.read in (Read.STREAK, Read.SINCE)
    if is_memory and isinstance(right, int) and right + (symbol in (">", "<=")) > MOVES_REMEMBERED:
        raise FormulaError(f"an enemy remembers {MOVES_REMEMBERED} moves. To count further, give it a status.")


def _chain(symbol: str, parts: list[Expression]) -> Expression:
    result = parts[0]
    for part in parts[1:]:
        result = combine(symbol, result, part)
    return result


def combine(symbol: str, left: Expression, right: Expression) -> Expression:
    if symbol in "/%" and isinstance(right, int) and right == 0:
        raise FormulaError("this formula divides by zero.")
    if isinstance(left, int) and isinstance(right, int) and symbol != "roll":
        operator, operand = _primitive(symbol, right)
        assert isinstance(operand, int)
        return _number(operate(operator, left, operand), MAX_RUNNING)
    return Operation(symbol, left, right)


def _primitive(symbol: str, right: Expression) -> tuple[Operator, Expression]:
    """The core has fewer operators: three are others with the right side adjusted."""
    if symbol == "-":
        return Operator.ADD, combine("*", right, -1)
    if symbol == "<=":
        return Operator.LESS, combine("+", right, 1)
    if symbol == ">=":
        return Operator.GREATER, combine("+", right, -1)
    return _OPERATORS[symbol], right


def readings(expression: Expression) -> list[Reading]:
    if isinstance(expression, Operation):
        return readings(expression.left) + readings(expression.right)
    return [expression] if isinstance(expression, Reading) else []


def has_roll(expression: Expression) -> bool:
    return isinstance(expression, Operation) and (
        expression.symbol == "roll" or has_roll(expression.left) or has_roll(expression.right)
    )


class TermPlan(NamedTuple):
    operator: Operator
    reading: Reading
    scale: int = 1
    offset: int = 0
    # The least and the most that pass, if the running value is then tested.
    passing: tuple[int, int] | None = None
    negated: bool = False
    skips: int = 0


_CONSTANT = Reading(Read.CONSTANT, "")
_POPPED = Reading(Read.POPPED, "")
_SHORT_CIRCUITS = {"and": Operator.AND_THEN, "or": Operator.OR_ELSE}
# These roll, or end the run if a number is too large, so they happen even where their answer is not needed.
_NEVER_SKIPPED = (Operator.ROLL, Operator.ADD, Operator.MULTIPLY)
_MOST_SKIPPED = 255


def terms(expression: Expression) -> list[TermPlan]:
    """Terms in the order that the core works them. Sums, products and comparisons with constants fold into one."""
    if isinstance(expression, int):
        return [TermPlan(Operator.PUSH, _CONSTANT, 0, expression)]
    if isinstance(expression, Reading):
        return [TermPlan(Operator.PUSH, expression)]
    operator, operand = _primitive(expression.symbol, expression.right)
    left, right = terms(expression.left), terms(operand)
    if operator in (Operator.ADD, Operator.MULTIPLY):
        if isinstance(expression.left, int):
            left, right = right, left
        if len(left) == 1 and not left[0].passing and right[0].reading is _CONSTANT and len(right) == 1:
            term, constant = left[0], right[0].offset
            scale = term.scale if operator == Operator.ADD else term.scale * constant
            offset = operate(operator, term.offset, constant)
            if abs(scale) <= MAX_NUMBER and abs(offset) <= MAX_NUMBER:
                return [term._replace(scale=scale, offset=offset)]
    # The last term of a test has a test of its own, or may be skipped.
    if isinstance(operand, int) and (passing := _passing(operator, operand)) and not _is_test(expression.left):
        return [*left[:-1], left[-1]._replace(passing=passing, negated=operator == Operator.UNEQUAL)]
    if expression.symbol in _SHORT_CIRCUITS and _may_skip(right):
        start, *rest = right if _is_test(operand) else [*right[:-1], right[-1]._replace(passing=(0, 0), negated=True)]
        return [*left, start._replace(operator=_SHORT_CIRCUITS[expression.symbol], skips=len(rest)), *rest]
    if len(right) == 1 and not right[0].passing:
        return [*left, right[0]._replace(operator=operator)]
    return [*left, *right, TermPlan(operator, _POPPED)]


def sole_term(expression: Expression) -> TermPlan | None:
    """If it is no more than a multiple of one reading, plus a constant."""
    term, *rest = terms(expression)
    return None if rest or term.passing else term


def _passing(operator: Operator, constant: int) -> tuple[int, int] | None:
    return {
        Operator.EQUAL: (constant, constant),
        Operator.UNEQUAL: (constant, constant),
        Operator.LESS: (-MAX_RUNNING, constant - 1),
        Operator.GREATER: (constant + 1, MAX_RUNNING),
    }.get(operator)


def _is_test(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.symbol in TESTS


def _may_skip(plans: list[TermPlan]) -> bool:
    return len(plans) <= _MOST_SKIPPED and not any(plan.operator in _NEVER_SKIPPED for plan in plans)
