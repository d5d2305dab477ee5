"""Count the work that code does, and stop it when that is too much.

A clock would give other verdicts on a slower machine, so the code counts for itself. Before it is
compiled, it gets calls of a `Meter`:

    while name != "":                    while name != "":
                                             __step__(27)
        text = text + name                   text = __weigh__(text + name)

A round of a loop, or a call, costs steps for each part of its body. Making or searching a long
value costs steps for its length, so whatever grows for ever is stopped before it fills the memory.
The prices are roughly those in time: a step is about ten nanoseconds.
"""

import ast
import re
import sys
from collections import deque
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NoReturn

from lessontutor.running.protocol import Halt
from lessontutor.values import Opaque, plain

# The prices, in steps. Any other part of the code costs one. Endless loops are nearly all `while`.
ROUND, WHILE_ROUND, CALL, WEIGHING, ERROR, DRAWING_CALL = 5, 16, 20, 7, 100, 40_000
LINE = 20
CHARACTERS_IN_A_STEP, BITS_IN_A_STEP = 32, 128
FRESH_MEMORY = 4
"""What `*` makes costs this many times as much: it is how a loop fills the memory fastest."""
STEPS_FOR_AN_ITEM = 4
"""No value may have more items than its run's steps, divided by this."""
MOST_BITS = 1_000_000

_NO_FILE = re.compile(r"<(?!frozen )")
_COLLECTIONS = (list, tuple, set, frozenset, dict, deque)
_DRAWS = {"plot", "scatter", "bar", "barh", "imshow", "text", "annotate", "subplots", "figure"}
# The functions and methods that go through the whole of a value.
_WHOLE = {"list", "tuple", "set", "dict", "sorted", "sum", "min", "max", "any", "all", "Counter"}
_WHOLE |= {"count", "index", "find", "insert", "sort", "reverse", "copy", "deepcopy"}
_WHOLE |= {"join", "split", "replace", "format", "upper", "lower", "str", "union"}
# These go through their argument, but not through what they belong to.
_ADDS = {"extend", "update", "write", "writelines"}
_GROWS = (ast.Add, ast.Mult, ast.Pow, ast.LShift, ast.BitOr)


class Stop(BaseException):
    """Ends a run. Code cannot catch it: see `Meter.caught`."""


class Meter:
    """The steps that one run has left."""

    __slots__ = ("halt", "left", "most_items")

    def __init__(self, steps: int) -> None:
        self.left = steps
        self.most_items = steps // STEPS_FOR_AN_ITEM
        self.halt: Halt = ""

    def stop(self, why: Halt) -> NoReturn:
        self.halt = self.halt or why
        self.left = -1
        raise Stop

    def step(self, cost: int) -> bool:
        self.left -= cost
        if self.left < 0:
            self.stop("steps")
        return True

    def weigh(self, value: Any, price: int = 1) -> Any:
        """Pay for going through a value, and give it back."""
        if type(value) is int:
            if value.bit_length() < BITS_IN_A_STEP:
                return value
            if value.bit_length() > MOST_BITS:
                self.stop("memory")
            self.step(value.bit_length() // BITS_IN_A_STEP)
        elif type(value) is str:
            if len(value) >= CHARACTERS_IN_A_STEP:
                self.step(price * self._length(value) // CHARACTERS_IN_A_STEP)
        elif type(value) in _COLLECTIONS:
            self.step(price * self._length(value))
        elif type(value) is range:
            self.step(len(value[: self.left + 1]))
        return value

    def times(self, left: Any, right: Any) -> Any:
        """Multiply, but refuse beforehand what is too large.

        One operation cannot be stopped, and a repair that we try may make a small one huge.
        """
        items, count = (right, left) if type(left) is int else (left, right)
        is_repeated = type(items) in (str, list, tuple) and type(count) is int
        if is_repeated and len(items) * count > self.most_items:
            self.stop("memory")
        return self.weigh(left * right, FRESH_MEMORY)

    def power(self, base: Any, exponent: Any) -> Any:
        """Likewise for `**`."""
        is_whole = type(base) is type(exponent) is int
        if is_whole and exponent > 0 and (base.bit_length() - 1) * exponent > MOST_BITS:
            self.stop("steps")
        return self.weigh(base**exponent)

    def search(self, value: Any) -> Any:
        """Pay for an `in`. A set, a dictionary or a range finds its item at once."""
        return self.weigh(value) if type(value) in (list, tuple, str) else value

    def drawn(self, value: Any) -> Any:
        """Refuse to draw a list that holds itself: numpy would unfold it and fill the memory."""
        if type(value) in (list, tuple) and isinstance(plain(value), Opaque):
            self.stop("memory")
        return value

    def grown(self, value: Any) -> None:
        """Look at a variable after `+=`, which copies a text or a number, but not a list."""
        if type(value) in (list, set, dict, deque):
            self._length(value)
        else:
            self.weigh(value)

    def caught(self) -> None:
        """Begin an `except`. A bare one would swallow our `Stop`, and the learner's ■ too."""
        if isinstance(error := sys.exception(), Stop | KeyboardInterrupt):
            raise error
        self.step(ERROR)

    def follow(self, frame: FrameType, event: str, argument: object) -> Any:
        """Count lines, as a tracer, in a function whose text is lost, such as one from `exec`."""
        if event == "call" and not _NO_FILE.match(frame.f_code.co_filename):
            return None
        self.step(LINE)
        return self.follow

    def names(self) -> dict[str, Any]:
        """Give what metered code calls."""
        calls = (
            self.step,
            self.weigh,
            self.times,
            self.power,
            self.search,
            self.drawn,
            self.grown,
            self.caught,
        )
        return {f"__{call.__name__}__": call for call in calls}

    def _length(self, value: Any) -> int:
        if len(value) > self.most_items:
            self.stop("memory")
        return len(value)


def metered(tree: ast.Module, filename: str) -> CodeType:
    """Compile code with its calls of the meter. The tree stays as it is."""
    return compile(_Metering().visit(tree), filename, "exec", dont_inherit=True)


@lru_cache(maxsize=64)
def compiled(source: str, filename: str) -> CodeType:
    return metered(ast.parse(source, filename), filename)


class _Metering:
    """Copies a tree, with the calls put in. Each has the place of the code that it pays for."""

    def __init__(self) -> None:
        self.cost = 0
        """Of the parts that have been visited, apart from those that pay for themselves."""

    def visit(self, node: Any) -> Any:
        if not isinstance(node, ast.AST) or not node._fields or isinstance(node, ast.pattern):
            return node
        outer, twin = self.cost, _copied(node)
        self.cost += 1
        for field, old in ast.iter_fields(node):
            setattr(twin, field, self._each(old) if isinstance(old, list) else self.visit(old))
            if field == "iter" and isinstance(node, ast.For):
                outer = self.cost  # What a `for` goes over is worked out only once.
        if not isinstance(node, _REPEATED):
            return self._charged(twin)
        _count_rounds(twin, self.cost - outer + (WHILE_ROUND if type(node) is ast.While else ROUND))
        self.cost = outer
        return twin

    def _each(self, nodes: list[Any]) -> list[Any]:
        twins = []
        for node in nodes:
            twins.append(self.visit(node))
            if isinstance(node, ast.AugAssign) and _may_grow(node.op, node.value):
                twins += self._after_growing(node)
        return twins

    def _after_growing(self, update: ast.AugAssign) -> list[ast.stmt]:
        if any(isinstance(part, ast.Call) for part in ast.walk(update.target)):
            return []  # To look at the target would make that call a second time.
        self.cost += WEIGHING
        target = _copied(update.target)
        target.ctx = ast.Load()
        return [_statement(_call("grown", update, target))]

    def _charged(self, node: Any) -> Any:
        match node:
            case ast.Call():
                self.cost += CALL
                return self._charged_call(node)
            case ast.BinOp(left, ast.Mult() | ast.Pow() as operator, right):
                self.cost += WEIGHING
                return _call("times" if type(operator) is ast.Mult else "power", node, left, right)
            case ast.BinOp(left, operator, right) if _may_grow(operator, left, right):
                # In `a + b + c`, the whole is enough. Long sums would get too deep to compile.
                node.left, node.right = _unweighed(left), _unweighed(right)
                return self._weighed(node)
            case ast.JoinedStr() | ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
                return self._weighed(node)
            case ast.Starred(ctx=ast.Load()):
                node.value = self._weighed(node.value)
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[items]):
                node.comparators = [self._weighed(items, "search")]
            case ast.ExceptHandler():
                node.body.insert(0, _statement(_call("caught", node.body[0])))
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                name = ast.copy_location(ast.Constant(node.attr), node)
                node.value = _call("changing", node.value, node.value, name)
        return node

    def _charged_call(self, call: ast.Call) -> ast.expr:
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if name in _DRAWS and isinstance(call.func, ast.Attribute):
            call.args = [self._weighed(argument, "drawn") for argument in call.args]
            return _after_steps(DRAWING_CALL, call)
        if name in _WHOLE or name in _ADDS:
            call.args = [self._weighed(argument) for argument in call.args]
        if name not in _WHOLE:
            return call
        if isinstance(call.func, ast.Attribute):
            call.func.value = self._weighed(call.func.value)
        return self._weighed(call)

    def _weighed(self, value: ast.expr, how: str = "weigh") -> ast.expr:
        if isinstance(value, ast.Constant | ast.Starred) or _unweighed(value) is not value:
            return value
        self.cost += WEIGHING
        return _call(how, value, value)


_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_REPEATED = ast.For | ast.While | ast.FunctionDef | ast.Lambda | _COMPREHENSIONS


def _count_rounds(node: Any, cost: int) -> None:
    """Make a loop, or a function, pay each time that its body begins."""
    if isinstance(node, ast.Lambda):
        node.body = _after_steps(cost, node.body)
    elif isinstance(node, _COMPREHENSIONS):
        for loop in node.generators:
            loop.ifs.insert(0, _steps(cost // len(node.generators), loop.iter))
    else:
        has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
        first = node.body[min(has_docstring, len(node.body) - 1)]
        node.body.insert(has_docstring, _statement(_steps(cost, first)))


def _copied(node: ast.AST) -> Any:
    """`copy.copy` takes five times as long, and every repair that is tried is copied whole."""
    twin = type(node).__new__(type(node))
    vars(twin).update(vars(node))
    return twin


def _may_grow(operator: ast.operator, *operands: ast.expr) -> bool:
    """Say whether an operation can make a long value. To add a plain number cannot."""
    has_number = any(type(getattr(each, "value", None)) in (int, float) for each in operands)
    return isinstance(operator, _GROWS) and not (isinstance(operator, ast.Add) and has_number)


def _unweighed(value: ast.expr) -> ast.expr:
    match value:
        case ast.Call(ast.Name("__weigh__"), [inner, *_]):
            return inner
    return value


def _call(name: str, place: Any, *arguments: ast.expr) -> ast.Call:
    function = ast.copy_location(ast.Name(f"__{name}__", ast.Load()), place)
    return ast.copy_location(ast.Call(function, list(arguments), []), place)


def _steps(cost: int, place: ast.AST) -> ast.Call:
    return _call("step", place, ast.copy_location(ast.Constant(cost), place))


def _after_steps(cost: int, value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.BoolOp(ast.And(), [_steps(cost, value), value]), value)


def _statement(call: ast.Call) -> ast.stmt:
    return ast.copy_location(ast.Expr(call), call)
