# The part of `math` that works on any object, or on whole numbers. The rest is in toolbox.rs.

pi: float = 3.141592653589793
tau: float = 2 * pi
e: float = 2.718281828459045
inf: float = float("inf")
nan: float = float("nan")


def floor(x: float) -> int:
    return x.__floor__()


def ceil(x: float) -> int:
    return x.__ceil__()


def trunc(x: float) -> int:
    return x.__trunc__()


def modf(x: float) -> tuple[float, float]:
    return fmod(x, 1), x - fmod(x, 1)


def log(x: float, base: float | None = None) -> float:
    return _ln(x) if base is None else _ln(x) / _ln(base)


def isnan(x: float) -> bool:
    return x != x


def isinf(x: float) -> bool:
    return fabs(x) == inf


def isfinite(x: float) -> bool:
    return fabs(x) < inf


def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    gap = fabs(a - b)
    return a == b or (gap < inf and gap <= max(rel_tol * max(fabs(a), fabs(b)), abs_tol))


def dist(p: list[float], q: list[float]) -> float:
    return hypot(*[a - b for a, b in zip(p, q, strict=True)])


def fsum(numbers: list[float]) -> float:
    return _sum(*numbers)


def sumprod(p: list[float], q: list[float]) -> float:
    return sum(a * b for a, b in zip(p, q, strict=True))


def prod(numbers: list[float], *, start: float = 1) -> float:
    for number in numbers:
        start = start * number
    return start


def factorial(n: int) -> int:
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def gcd(*numbers: int) -> int:
    a = 0
    for b in numbers:
        while b:
            a, b = b, a % b
    return abs(a)
