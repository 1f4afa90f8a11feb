# The part of `math` that works on any object, or on whole numbers. The rest is in math.rs.

pi: float = 3.141592653589793
tau: float = 2 * pi
e: float = 2.718281828459045
inf: float = float("inf")
nan: float = float("nan")


def _real(x: float) -> float:
    if not hasattr(x, "__floor__"):
        raise TypeError(f"must be real number, not {type(x).__name__}")
    return x


def _whole(n: int) -> int:
    if not isinstance(n, int):
        raise TypeError(f"'{type(n).__name__}' object cannot be interpreted as an integer")
    return int(n)


def floor(x: float) -> int:
    return _real(x).__floor__()


def ceil(x: float) -> int:
    return _real(x).__ceil__()


def trunc(x: float) -> int:
    return _real(x).__trunc__()


def ldexp(x: float, i: int) -> float:
    return _ldexp(x, max(-5000, min(_whole(i), 5000)))


def _logarithm(of_float: object, x: float) -> float:
    # A whole number can be too large for a float, and its logarithm not.
    spare_bits = x.bit_length() - 60 if isinstance(x, int) and x > 1e300 else 0
    return of_float(x >> spare_bits) + spare_bits * of_float(2) if spare_bits else of_float(x)


def log(x: float, base: float | None = None) -> float:
    return _logarithm(_log, x) if base is None else log(x) / log(base)


def log2(x: float) -> float:
    return _logarithm(_log2, x)


def log10(x: float) -> float:
    return _logarithm(_log10, x)


def isnan(x: float) -> bool:
    return fabs(x) != fabs(x)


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
    if _whole(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def perm(n: int, k: int | None = None) -> int:
    k = n if k is None else k
    if min(_whole(n), _whole(k)) < 0:
        raise ValueError("n and k must be non-negative integers")
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n: int, k: int) -> int:
    fewer = min(_whole(k), _whole(n) - k) if 0 <= _whole(k) <= _whole(n) else k
    ways = perm(n, fewer)
    return ways and ways // factorial(fewer)


def gcd(*numbers: int) -> int:
    a = 0
    for b in map(_whole, numbers):
        while b:
            a, b = b, a % b
    return abs(a)


def lcm(*numbers: int) -> int:
    multiple = 1
    for n in numbers:
        multiple = abs(multiple * n) // (gcd(multiple, n) or 1)
    return multiple


def isqrt(n: int) -> int:
    if _whole(n) < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    # Newton's method, from above.
    root = 1 << (n.bit_length() + 1) // 2
    while root * root > n:
        root = (root + n // root) // 2
    return root
