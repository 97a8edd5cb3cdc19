"""Conditions on named facts, and text that quotes them. Both are matched, never evaluated."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from hopfield_gui.document.lesson_tables import as_table, known, within
from hopfield_gui.document.records import from_tree

FactKind: TypeAlias = type | tuple[str, ...]
"""`float`, `bool` or `str`, or the only words that the fact can be."""
Facts: TypeAlias = Callable[[str], Any]
"""The value of a fact by its name; None until it is known."""

_COMPARISONS = {
    "equals": operator.eq,
    "above": operator.gt,
    "below": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}
_QUOTED = re.compile(r"\{(\w+)(%?)\}")


@dataclass(frozen=True)
class Condition:
    fact: str
    comparison: str | None
    wanted: Any
    """The values that will do; or, for a comparison, a number or another fact's name."""

    @property
    def names(self) -> set[str]:
        return {self.fact, self.wanted} if isinstance(self.wanted, str) else {self.fact}

    def holds(self, facts: Facts) -> bool:
        value = facts(self.fact)
        if self.comparison is None:
            return value in self.wanted
        bound = facts(self.wanted) if isinstance(self.wanted, str) else self.wanted
        return None not in (value, bound) and _COMPARISONS[self.comparison](value, bound)


Conditions: TypeAlias = tuple[Condition, ...]


def all_hold(conditions: Conditions, facts: Facts) -> bool:
    return all(condition.holds(facts) for condition in conditions)


def names_in(conditions: Conditions) -> set[str]:
    return {name for condition in conditions for name in condition.names}


def read_conditions(node: object, kinds: Mapping[str, FactKind]) -> Conditions:
    conditions = []
    for fact, wanted in as_table(node).items():
        kind = kinds[known(fact, "fact", kinds)]
        with within(fact):
            if wanted in ({}, []):
                raise ValueError("it is empty")
            if isinstance(wanted, dict):
                conditions += [_comparison(fact, *item, kinds) for item in wanted.items()]
            else:
                values = wanted if isinstance(wanted, list) else [wanted]
                conditions.append(Condition(fact, None, tuple(_value(kind, v) for v in values)))
    return tuple(conditions)


def _comparison(fact: str, name: str, bound: object, kinds: Mapping[str, FactKind]) -> Condition:
    known(name, "comparison", _COMPARISONS)
    other = kinds[known(bound, "fact", kinds)] if isinstance(bound, str) else float
    if (kinds[fact], other) != (float, float):
        raise ValueError(f"only numbers can be compared with {name}")
    return Condition(fact, name, bound if isinstance(bound, str) else from_tree(float, bound))


def _value(kind: FactKind, node: object) -> object:
    if isinstance(kind, tuple):
        return known(from_tree(str, node), "value", kind)
    return from_tree(kind, node)


def quoted_in(text: str) -> set[str]:
    return {name for name, _ in _QUOTED.findall(text)}


def read_text(text: str, kinds: Mapping[str, FactKind]) -> str:
    """Lines run together, as an editor's margin broke them; an empty line parts paragraphs."""
    for name, percent in _QUOTED.findall(text):
        if kinds[known(name, "fact", kinds)] is not float and percent:
            raise ValueError(f"{name} is not a number, so it has no percentage")
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def fill_in(text: str, facts: Facts) -> str:
    def spelt(found: re.Match[str]) -> str:
        value = facts(found[1])
        if value is None:
            return "…"
        if isinstance(value, bool | str):
            return {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        digits = f"{value:.0%}" if found[2] else f"{value:,.2f}".rstrip("0").rstrip(".")
        return digits.replace("-", "−")

    return _QUOTED.sub(spelt, text)
