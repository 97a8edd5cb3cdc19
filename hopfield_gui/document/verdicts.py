"""How a run turned out, in one plain sentence."""

from collections.abc import Sequence

from hopfield_gui.memory.history import Run
from hopfield_gui.memory.verdicts import Verdict
from hopfield_gui.memory.wording import counted


def describe_progress(run: Run, names: Sequence[str], iteration: int) -> str:
    """Where a run is before its end, as in "14 cells from cat"."""
    wrong = int(run.wrong[iteration])
    name = names[run.target]
    if not iteration and run.known is not None and (unknown := int((~run.known).sum())):
        return f"{counted(wrong - unknown, 'cell')} from {name}, with {unknown:,} more unknown"
    return f"{counted(wrong, 'cell')} from {name}" if wrong else f"equal to {name}"


def describe_run(
    run: Run, names: Sequence[str], verdict: Verdict | None = None, *, from_target: bool = True
) -> str:
    """Judged against the run's target: the cue came from it, or else is only nearest to it."""
    network, name = run.network, names[run.target]
    verdict = verdict or network.judge(run.state, run.target)
    iterations = counted(run.iterations, "iteration")
    where = describe_progress(run, names, run.iterations)
    if network.warning:
        return network.warning
    if run.stop is None:
        return f"Still going after {iterations}, {where}"
    if run.stop == "limit" and run.iterations != run.options.max_iterations:
        return f"Gave up after {iterations} and went back to the cue, {where}"
    if run.stop == "limit":
        return f"Stopped at the limit of {iterations} without settling, {where}"
    if run.stop == "cycle":
        return f"Stuck in a 2-cycle, {where}"
    if verdict.verdict == "spurious":
        if run.stop == "global_minimum":
            return f"Settled on a state that nobody stored, {where}"
        return f"Stuck in a local minimum, {where}"
    reached = _turned(names[verdict.match], verdict.rotation, network.levels)
    if verdict.match != run.target:
        origin = name if from_target else f"a cue nearest to {name}"
        if verdict.rotation and network.levels > 2:
            # "Turned by 10 states from cat" would read as a distance.
            return f"Wrong memory: from {origin}, reached {reached}"
        return f"Wrong memory: reached {reached} from {origin}"
    return f"Reached {reached}" if verdict.rotation else f"Recalled {name} exactly, in {iterations}"


def _turned(name: str, rotation: int, levels: int) -> str:
    if not rotation:
        return name
    if levels == 2:
        return f"the inverse of {name}"
    # The short way round: 31 states forward is one back.
    back = 2 * rotation > levels
    states = counted(levels - rotation if back else rotation, "state")
    return f"{name} turned by {'−' * back}{states}"
