"""Everything that the user has open: a store for each workspace."""

from functools import cached_property
from typing import TYPE_CHECKING

from hopfield_gui.document.examples import recall_examples
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.document.store import Store

if TYPE_CHECKING:
    from hopfield_gui.document.experiments import ExperimentsDocument
    from hopfield_gui.document.pairs import PairsDocument


class Project:
    """A store is made, and its modules imported, when it is first needed."""

    @cached_property
    def recall(self) -> Store[RecallDocument]:
        return Store(next(iter(recall_examples().values())).load())

    @cached_property
    def pairs(self) -> "Store[PairsDocument]":
        from hopfield_gui.document.pairs import pair_examples

        return Store(next(iter(pair_examples().values())).load())

    @cached_property
    def experiments(self) -> "Store[ExperimentsDocument]":
        from hopfield_gui.document.experiments import ExperimentsDocument

        return Store(ExperimentsDocument())
