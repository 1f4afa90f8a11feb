# `random`, over the one seeded generator in toolbox.rs.


def seed(a: object = 0) -> None:
    _seed(hash(a or 0))


def uniform(a: float, b: float) -> float:
    return a + (b - a) * random()


def choice(items: list) -> object:
    return items[int(random() * len(items))]


def randrange(*bounds: int) -> int:
    if not range(*bounds):
        raise ValueError("empty range for randrange()")
    return choice(range(*bounds))


def randint(a: int, b: int) -> int:
    return randrange(a, b + 1)


def shuffle(items: list) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = randint(0, last)
        items[last], items[other] = items[other], items[last]


def sample(items: list, k: int) -> list:
    shuffled = list(items)
    if not 0 <= k <= len(shuffled):
        raise ValueError("Sample larger than population or is negative")
    shuffle(shuffled)
    return shuffled[:k]


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    from math import cos, log, sqrt, tau

    return mu + sigma * sqrt(-2 * log(1 - random())) * cos(tau * random())
