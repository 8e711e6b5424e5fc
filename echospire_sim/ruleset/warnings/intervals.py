"""Whether a formula can hold, from the range of each name that it reads."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from echospire_sim.core.effects.formulas import operate
from echospire_sim.core.limits import MAX_RUNNING
from echospire_sim.core.vocabulary import Operator, Read
from echospire_sim.ruleset.plans.formulas import Expression, Operation, has_roll, readings
from echospire_sim.ruleset.schema.formula_names import Reading

# The least and the most.
Range = tuple[int, int]

# A search that takes longer than this gives the formula the benefit of the doubt.
_MOST_STEPS = 1000
# A range of up to this many numbers is searched even if its name is read only once.
_NARROW = 1000


def negated(expression: Expression) -> Expression:
    return Operation("==", expression, 0)


def joined(symbol: str, parts: list[Expression]) -> Expression:
    """With `and` or `or`, as a balanced tree, so that many parts do not nest deeply."""
    if len(parts) <= 1:
        return parts[0] if parts else int(symbol == "and")
    half = len(parts) // 2
    return Operation(symbol, joined(symbol, parts[:half]), joined(symbol, parts[half:]))


def can_hold(expression: Expression, range_of: Callable[[Reading], Range]) -> bool:
    """False only if it is certain that the formula always gives 0.

    Ranges alone miss `turn == 1 and turn == 2`, so what is read twice is halved until the answer is plain.
    """
    if isinstance(expression, int):
        return expression != 0
    return _search(expression, tuple((reading, range_of(reading)) for reading in dict.fromkeys(readings(expression))))


@lru_cache(maxsize=4096)
def _search(expression: Expression, ranges: tuple[tuple[Reading, Range], ...]) -> bool:
    expression = _with_one_comparison(expression)
    seen, range_of = Counter(_parts(expression)), dict(ranges)
    whole: dict[Expression, Range] = {part: range_of[part] for part in seen if isinstance(part, Reading)}
    halved = [part for part, count in seen.items() if count > 1 and _is_comparison(part) and not has_roll(part)]
    halved += [part for part, (low, high) in whole.items() if seen[part] > 1 or high - low < _NARROW]
    waiting = [whole]
    for _ in range(_MOST_STEPS):
        if not waiting:
            return False
        known = waiting.pop()
        result = _range(expression, known)
        if result is None or result == (0, 0):
            continue
        part = next((part for part in halved if len(set(known.get(part, (0, 1)))) > 1), None)
        if part is None:
            return True
        low, high = known.get(part, (0, 1))
        middle = (low + high) // 2
        waiting += [known | {part: (middle + 1, high)}, known | {part: (low, middle)}]
    return True


def _is_comparison(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.symbol in ("<", "==")


def _parts(expression: Expression) -> Iterator[Expression]:
    if not isinstance(expression, int):
        yield expression
    if isinstance(expression, Operation):
        yield from _parts(expression.left)
        yield from _parts(expression.right)


def _with_one_comparison(expression: Expression) -> Expression:
    """Only `<` and `==` are left, so that `a <= b` is seen to be the opposite of `a > b`."""
    if not isinstance(expression, Operation):
        return expression
    symbol, left, right = expression.symbol, *map(_with_one_comparison, expression[1:])
    if symbol in (">", "<="):
        left, right = right, left
    if symbol not in ("<", ">", "<=", ">=", "==", "!="):
        return Operation(symbol, left, right)
    test: Expression = Operation("==" if symbol in ("==", "!=") else "<", left, right)
    if (left == right and not has_roll(left)) or (symbol not in ("==", "!=") and _is_maximum_of(left, right)):
        test = int(symbol in ("==", "!="))
    return negated(test) if symbol in ("<=", ">=", "!=") else test


def _is_maximum_of(left: Expression, right: Expression) -> bool:
    if not isinstance(left, Reading) or not isinstance(right, Reading):
        return False
    return (left.read, right.read, left.who) == (Read.MAX_HP, Read.HP, right.who)


def _range(expression: Expression, known: dict[Expression, Range]) -> Range | None:
    """None if what is known of its parts contradicts what is known of the whole."""
    if isinstance(expression, int):
        return expression, expression
    if isinstance(expression, Reading):
        return known[expression]
    left, right = _range(expression.left, known), _range(expression.right, known)
    if left is None or right is None:
        return None
    low, high = _operate(expression.symbol, left, right)
    if _is_comparison(expression) and expression in known:
        low, high = max(low, known[expression][0]), min(high, known[expression][1])
    return (low, high) if low <= high else None


def _operate(symbol: str, left: Range, right: Range) -> Range:
    (a, b), (c, d) = left, right
    match symbol:
        case "<":
            return int(b < c), int(a < d)
        case "==":
            return int(a == b == c == d), int(a <= d and c <= b)
        case "and" | "or":
            join = all if symbol == "and" else any
            return int(join(not low <= 0 <= high for low, high in (left, right))), int(join([a or b, c or d]))
        case "+":
            return a + c, b + d
        case "-":
            return a - d, b - c
        case "min":
            return min(a, c), min(b, d)
        case "max":
            return max(a, c), max(b, d)
        case "roll":
            return a, max(b, d)
        case "*":
            corners = [a * c, a * d, b * c, b * d]
        case "/" | "%" if a == b and c == d:
            corners = [operate(Operator.DIVIDE if symbol == "/" else Operator.REMAINDER, a, c)]
        case "/" if c > 0:
            corners = [a // c, a // d, b // c, b // d]
        case "%" if c > 0:
            corners = [a % c, b % c] if c == d and a // c == b // c else [0, d - 1]
        case _:
            corners = [-MAX_RUNNING, MAX_RUNNING]
    return min(corners), max(corners)
