"""What a reader can set: sliders and named choices."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bdlib._types import brief


@dataclass(frozen=True)
class Control:
    """One argument of `draw`: its `values`, the `texts` that stand for them, and the position at `start`."""

    name: str
    label: str
    values: list[Any]
    texts: list[str]
    start: int
    is_slider: bool


def make_controls(
    controls: Mapping[str, Any], labels: Mapping[str, str], start: Mapping[str, Any]
) -> list[Control]:
    """Check the arguments of `explore`, and bring them together."""
    for argument, names in {"labels": labels, "start": start}.items():
        if unknown := [name for name in names if name not in controls]:
            raise ValueError(f"{argument} names {unknown[0]!r}, but the controls are {list(controls)}")
    return [
        _control(name, options, labels.get(name, name.replace("_", " ")), start)
        for name, options in controls.items()
    ]


def _control(name: str, options: Any, label: str, start: Mapping[str, Any]) -> Control:
    if isinstance(options, Mapping):
        keys, values = list(options), list(options.values())
    elif isinstance(options, list | tuple | range | np.ndarray):
        keys = values = options.tolist() if isinstance(options, np.ndarray) else list(options)
    else:
        raise TypeError(
            f"control {name!r} must be a list (a slider) or a dict (named choices), not {options!r}"
        )
    texts = [_text(key) for key in keys]
    if len(set(texts)) < max(2, len(texts)):
        raise ValueError(f"control {name!r} needs two or more values that all read differently, not {texts}")
    first = _text(start.get(name, keys[0]))
    if first not in texts:
        raise ValueError(f"start for {name!r} is {start[name]!r}; it must be one of {texts}")
    return Control(name, label, values, texts, texts.index(first), not isinstance(options, Mapping))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float | np.number) and not isinstance(value, bool):
        number = float(value)
        return f"{number:,.0f}" if number.is_integer() and abs(number) < 1e10 else brief(number)
    return repr(value)
