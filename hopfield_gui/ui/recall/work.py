"""What the Recall workspace does in worker threads. No Qt object is touched here."""

from collections.abc import Sequence
from dataclasses import dataclass

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.document.verdicts import describe_run
from hopfield_gui.memory.arrays import Mask
from hopfield_gui.memory.diagnosis import Diagnosis, diagnose
from hopfield_gui.memory.frames import Frame, NeuronReading
from hopfield_gui.memory.history import BUDGET, History, Run
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.structure import unstable_cells
from hopfield_gui.memory.verdicts import Verdict
from hopfield_gui.ui.jobs import Job
from hopfield_gui.ui.wheel.scene import WheelScene, compose_scene

Runs = tuple[Run, ...]


def training_key(document: RecallDocument) -> object:
    """Equal for documents that store the same things; a new name retrains nothing."""
    patterns = document.patterns
    return patterns.shape, patterns.levels, [(p.id, p.picture) for p in patterns.stored]


def network_key(document: RecallDocument, runner: int) -> object:
    return training_key(document), document.setups[runner].rule


def run_key(document: RecallDocument) -> object:
    """Equal for documents that run alike."""
    cue = document.cue, document.source and document.source.picture
    return training_key(document), cue, document.setups, document.options


class Runner:
    """Keeps the networks and histories between jobs, which share one name and so one thread."""

    def __init__(self) -> None:
        self._trained_on: object = None
        self._networks: dict[str, HopfieldNetwork] = {}
        self._running: object = None
        self._histories: list[History] = []

    def advance(self, job: Job[Runs], document: RecallDocument, until: int) -> Runs:
        if (key := run_key(document)) != self._running:
            self._running, self._histories = None, []
            self._histories = self._begin(job, document)
            self._running = key
        steps = [history.extend(until) for history in self._histories]
        while steps:
            job.report(self._runs())
            steps = [step for step in steps if next(step, None) is not None]
        return self._runs()

    def _runs(self) -> Runs:
        return tuple(history.snapshot() for history in self._histories)

    def _begin(self, job: Job[Runs], document: RecallDocument) -> list[History]:
        patterns, setups = document.patterns, document.setups
        rules = {setup.rule for setup in setups}
        key = training_key(document)
        keep = rules if key == self._trained_on else set()
        self._networks = {rule: net for rule, net in self._networks.items() if rule in keep}
        self._trained_on = key
        for rule in rules - self._networks.keys():
            stack = patterns.stack(patterns.stored)
            job.report()
            self._networks[rule] = HopfieldNetwork(stack, patterns.levels, rule)
        job.report()
        return [
            History(
                self._networks[setup.rule],
                *document.damaged_cue,
                setup.options(document.options),
                document.target,
                BUDGET // len(setups),
            )
            for setup in setups
        ]


@dataclass(frozen=True)
class Viewpoint:
    position: int = 0
    visited: int = 0
    """How many neurons of the next asynchronous sweep have had their turn."""
    runner: int = 0
    """The run that the wheel and the inspector follow."""
    relative: bool = False
    neuron: int | None = None


@dataclass(frozen=True, eq=False)
class Sight:
    """All that the views need to draw one moment."""

    viewpoint: Viewpoint
    frames: tuple[Frame, ...]
    scene: WheelScene
    reading: NeuronReading | None


def look(runs: Runs, viewpoint: Viewpoint) -> Sight:
    def frame_of(run: Run) -> Frame:
        ended = run.stop is not None and viewpoint.position >= run.iterations
        within = run.options.update == "async" and not ended
        return run.frame(min(viewpoint.position, run.iterations), viewpoint.visited * within)

    frames = tuple(map(frame_of, runs))
    run, frame = runs[viewpoint.runner], frames[viewpoint.runner]
    network = run.network
    scene = compose_scene(frame, network.patterns[run.target], network.levels, viewpoint.relative)
    neuron = viewpoint.neuron if frame.neuron is None else frame.neuron
    reading = None if neuron is None else network.inspect(frame, neuron)
    return Sight(viewpoint, frames, scene, reading)


@dataclass(frozen=True, eq=False)
class Finding:
    """How a run had turned out, as far as it had got."""

    run: Run
    verdict: Verdict
    sentence: str
    success: bool


def judge(run: Run, document: RecallDocument) -> Finding:
    verdict = run.network.judge(run.state, run.target)
    from_target = document.target is not None
    sentence = describe_run(run, document.names, verdict, from_target=from_target)
    settled = run.stop in ("global_minimum", "local_minimum") and not run.network.saturated
    success = settled and not run.wrong[-1]
    if document.source and not from_target:
        sentence = f"{document.source.name} is not stored. {sentence}"
        success = False
    elif not document.source and not run.cue.any():
        sentence, success = f"The cue was blank. {sentence}", False
    return Finding(run, verdict, sentence, success)


def explain(finding: Finding, names: Sequence[str]) -> Diagnosis | None:
    return None if finding.success else diagnose(finding.run, names)


def find_flips(run: Run, document: RecallDocument) -> dict[int, Mask]:
    """The cells that would change in each stored pattern that is not stable, by id."""
    masks = unstable_cells(run.network, run.options.method)
    return {
        p.id: mask for p, mask in zip(document.patterns.stored, masks, strict=True) if mask.any()
    }
