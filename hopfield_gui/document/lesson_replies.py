"""What a lesson says about what really happened."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hopfield_gui.document.lesson_facts import Facts, all_hold, fill_in, names_in, quoted_in
from hopfield_gui.document.lesson_setups import RECIPES
from hopfield_gui.document.lessons import Saying, Step
from hopfield_gui.memory.wording import listed

_IN_WORDS = {
    "pictures": "patterns",
    "stored": "choice of patterns",
    "drawing": "cue",
    "shape": "grid",
    "update": "update order",
    "rivals": "race",
    "hidden": "unknown cells",
    "pad": "test pad",
    "max_iterations": "iteration limit",
    "max_epochs": "limit on epochs",
}


@dataclass(frozen=True)
class Reply:
    text: str
    response: Saying | None = None
    """None if the lesson has nothing of its own to say about this outcome."""
    true_choices: tuple[int, ...] = ()
    astray: bool = False
    """The learner has changed something that the step did not ask about."""


def changes(step: Step, document: Any) -> set[str]:
    """The settings that are no longer as the step began."""
    begun, now = _landmarks(step)[0], RECIPES[step.workspace].read(document)
    return {name for name, value in now.items() if value != begun[name]}


def is_tried(step: Step, document: Any) -> bool:
    return not step.change or bool(changes(step, document) & step.free)


def reply_to(step: Step, document: Any, facts: Facts) -> Reply | None:
    """None while a fact that the step depends on is not known yet."""
    asked, now = _landmarks(step)[1], RECIPES[step.workspace].read(document)
    unasked = {name for name in changes(step, document) - step.free if now[name] != asked[name]}
    if "rule" in changes(step, document):
        unasked.discard("method")  # Not every rule can keep the method.
    outcome = facts("outcome") or ""
    # A response speaks for a changed setting only if it looks at that setting.
    fitting = [response for response in step.responses if unasked <= names_in(response.when)]
    if unasked and not any(all_hold(response.when, facts) for response in fitting):
        words = sorted({_IN_WORDS.get(name, name.replace("_", " ")) for name in unasked})
        text = f"You changed the {listed(words)}, so this is an experiment of your own. {outcome}"
        return Reply(text.strip(), astray=True)
    true = tuple(at for at, choice in enumerate(step.choices) if all_hold(choice.when, facts))
    for response in fitting:
        if any(facts(name) is None for name in names_in(response.when) | quoted_in(response.text)):
            return None
        if all_hold(response.when, facts):
            return Reply(fill_in(response.text, facts), response, true)
    if any(facts(name) is None for choice in step.choices for name in names_in(choice.when)):
        return None
    return Reply(outcome if step.has_action else "", None, true)


@lru_cache(maxsize=1)
def _landmarks(step: Step) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings as the step begins, and as it asks for them."""
    recipe = RECIPES[step.workspace]
    return recipe.read(step.document), recipe.read(recipe.vary(step.document, step.change))
