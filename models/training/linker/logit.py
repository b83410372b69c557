"""The conditional logit: one choice among a varying set of options."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Option = tuple[Sequence[float], bool]
"""Features, and whether the option is right."""

_PENALTY = 0.02


def fit_logit(choices: Sequence[Sequence[Option]], names: Sequence[str]) -> dict[str, float]:
    """Maximise Σ log(Σ_right exp(w·x) / Σ_all exp(w·x)) - λ|w|² (McFadden, 1974)."""
    usable = [options for options in choices if any(is_right for _, is_right in options)]
    features = np.array([x for options in usable for x, _ in options], np.float64)
    right = np.array([is_right for options in usable for _, is_right in options])
    group = np.repeat(np.arange(len(usable)), [len(options) for options in usable])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(np.clip(features @ weights, -200, 200))
        total, wanted = np.bincount(group, odds), np.bincount(group, odds * right)
        gradient = (odds / total[group] - odds * right / wanted[group]) @ features
        value = np.log(total / wanted).sum() + _PENALTY * weights @ weights
        return value, gradient + 2 * _PENALTY * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}
