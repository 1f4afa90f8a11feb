# `random`, over the seeded generators in toolbox.rs.

import math as _math


def _whole(number: int) -> int:
    # As in Python 3.11, 600 / 2 will do for 300.
    return int(number) if isinstance(number, float) and number.is_integer() else number


class Random:
    def __init__(self, a: object = None) -> None:
        self.random, self._seed, self.getstate, self.setstate = _new_generator()
        self.seed(self._fresh_seed() if a is None else a)

    def _fresh_seed(self) -> int:
        return int(_shared_generator[0]() * 2**53)

    def seed(self, a: object = None) -> None:
        self._seed(hash(a or 0))

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(0, k, 32):
            bits = bits << 32 | int(self.random() * 2**32)
        return bits >> -k % 32

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def _below(self, n: int) -> int:
        # A float has enough bits to be fair among this many.
        return int(self.random() * n) if n < 2**32 else self.getrandbits(n.bit_length() + 64) % n

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def choice(self, seq: list) -> object:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start, step = _whole(start), _whole(step)
        options = range(0, start, step) if stop is None else range(start, _whole(stop), step)
        if not options:
            raise ValueError("empty range for randrange()")
        return options.start + step * self._below((options[-1] - options.start) // step + 1)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def shuffle(self, x: list) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: list, k: int, *, counts: list[int] | None = None) -> list:
        if isinstance(population, (set, dict)):
            raise TypeError("Population must be a sequence. For dicts or sets, use sorted(d).")
        if counts is not None:
            population = [x for x, count in zip(population, counts, strict=True) for _ in range(count)]
        if not 0 <= k <= len(population):
            raise ValueError("Sample larger than population or is negative")
        # A shuffle that stops after k, and notes only the places that it has changed.
        moved, chosen = {}, []
        for last in range(len(population) - 1, len(population) - 1 - k, -1):
            other = self._below(last + 1)
            chosen.append(population[moved.get(other, other)])
            moved[other] = moved.get(last, last)
        return chosen

    def choices(
        self, population: list, weights: list | None = None, *, cum_weights: list | None = None, k: int = 1
    ) -> list:
        if weights is not None:
            total = 0
            cum_weights = [total := total + weight for weight in weights]
        if cum_weights is None:
            return [self.choice(population) for _ in range(k)]
        if len(cum_weights) != len(population):
            raise ValueError("The number of weights does not match the population")
        if cum_weights[-1] <= 0:
            raise ValueError("Total of weights must be greater than zero")
        marks = [self.random() * cum_weights[-1] for _ in range(k)]
        return [next(x for x, top in zip(population, cum_weights) if mark < top) for mark in marks]

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        mode = (low + high) / 2 if mode is None else mode
        end = low if self.random() * abs(high - low) < abs(mode - low) else high
        return end + (mode - end) * _math.sqrt(self.random())

    def expovariate(self, lambd: float = 1.0) -> float:
        return -_math.log(1 - self.random()) / lambd

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return mu + sigma * _math.sqrt(2 * self.expovariate()) * _math.cos(_math.tau * self.random())

    normalvariate = gauss

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return _math.exp(self.gauss(mu, sigma))

    def paretovariate(self, alpha: float) -> float:
        return _math.exp(self.expovariate(alpha))

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * self.expovariate() ** (1 / beta)

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0 or beta <= 0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha < 1:
            return self.gammavariate(alpha + 1, beta) * self.random() ** (1 / alpha)
        # Marsaglia and Tsang's method: the cube of a normal draw, thinned out.
        d = alpha - 1 / 3
        while True:
            x = self.gauss()
            cube = (1 + x / _math.sqrt(9 * d)) ** 3
            if cube > 0 and -self.expovariate() < x * x / 2 + d * (1 - cube + _math.log(cube)):
                return d * cube * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        x = self.gammavariate(alpha, 1)
        return x and x / (x + self.gammavariate(beta, 1))

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        while True:
            angle = self.uniform(-_math.pi, _math.pi)
            if self.expovariate() >= kappa * (1 - _math.cos(angle)):
                return (mu + angle) % _math.tau

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        return sum(self.random() < p for _ in range(n))


# There is no system to ask, and a run has to be repeatable.
SystemRandom = Random

_usual = Random.__new__(Random)
_usual.random, _usual._seed, _usual.getstate, _usual.setstate = _shared_generator
globals().update({name: getattr(_usual, name) for name in dir(_usual) if not name.startswith("_")})
