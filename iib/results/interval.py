"""Student's t interval, without the start-up cost of a numerical library."""

import math
from statistics import NormalDist

# From here on the expansion around the normal quantile is exact to the published decimals.
_EXPANSION_DEGREES = 300


def t_quantile(p: float, degrees: int) -> float:
    """The value below which a t variable falls with probability `p`, for 0.5 <= p < 1."""
    if degrees >= _EXPANSION_DEGREES:
        z = NormalDist().inv_cdf(p)  # Abramowitz and Stegun 26.7.5
        terms = (
            z,
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        )
        return math.fsum(term / float(degrees) ** power for power, term in enumerate(terms))
    low, high = 0.0, math.pi / 2
    for _ in range(52):
        angle = (low + high) / 2
        low, high = (angle, high) if _central_mass(angle, degrees) < 2 * p - 1 else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


def _central_mass(angle: float, degrees: int) -> float:
    """P(|T| < sqrt(degrees) tan(angle)), by the finite series of Abramowitz and Stegun 26.7.3 and 26.7.4."""
    odd = degrees % 2
    cosine = math.cos(angle)
    term, series = cosine**odd, 0.0
    for step in range(2 + odd, degrees + 1, 2):
        series += term
        term *= cosine * cosine * (step - 1) / step
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series
