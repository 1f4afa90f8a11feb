# What the test of a step's goal can use, besides the program's own variables. judge.rs gives this module its first names.
import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

    program: dict[str, Any]
    drawn: Callable[[], list[dict[str, Any]]]
    tests: str
    ProgramError: type[Exception]


class Members:
    def __init__(self, members: "dict[str, Any]") -> None:
        self.__dict__.update(members)

    def __getattr__(self, name: str) -> "Any":
        raise NameError(f"name '{name}' is not defined")


def copied(value: "Any", depth: int = 5) -> "Any":
    if depth == 0 or callable(value) or isinstance(value, type(math)):
        return value
    if isinstance(value, (list, tuple, set)):
        return [copied(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {key: copied(item, depth - 1) for key, item in value.items()}
    return Members(copied(vars(value), depth - 1)) if hasattr(value, "__dict__") else value


def snapshot() -> Members:
    return Members({name: copied(value) for name, value in program.items() if name[0] != "_" and name in tests})


def near(a: "Any", b: "Any", within: float = 0.01) -> bool:
    if isinstance(a, (list, tuple)):
        return len(a) == len(b) and all(near(x, y, within) for x, y in zip(a, b))
    return bool(abs(a - b) <= within)


def length(vector: "list[float]") -> float:
    return math.hypot(*vector)


known: "dict[str, Any]" = {"near": near, "length": length, "math": math, "printed": ""}
compiled: "dict[str, CodeType]" = {}


def watch(tick: int, printed: str, stopped: "str | None") -> None:
    known.update(tick=tick, stopped=stopped, printed=known["printed"] + printed)
    if tick == 0:
        known["start"] = known["now"] = snapshot()
    if "prev" in tests:
        known["prev"], known["now"] = known["now"], snapshot()


def holds(test: str) -> bool:
    # A program's variable never hides a built-in function from the test.
    names: dict[str, Any] = {"WIDTH": 800, "HEIGHT": 600}
    names.update((name, value) for name, value in program.items() if name not in BUILT_IN or callable(value))
    names.update(known, __builtins__=BUILT_IN)
    if "shapes" in test:
        names.update({"shapes": [Members(shape) for shape in drawn()]})
    if test not in compiled:
        compiled[test] = compile(f"({test}\n)", "<goal>", "eval")
    try:
        return bool(eval(compiled[test], names))
    except NameError as error:
        name = str(error).split("'")[1]
        raise ProgramError(f"The check looks for {name}, and your program has nothing of that name at its left edge.") from None
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError):
        return False


BUILT_IN: "dict[str, Any]" = globals()["__builtins__"]
