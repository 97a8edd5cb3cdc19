"""One neuron under the inspector: its inputs, and what each method makes of them."""

from hopfield_gui.memory.frames import Frame, NeuronReading
from hopfield_gui.memory.methods import METHODS
from hopfield_gui.memory.phases import phasors
from hopfield_gui.memory.rules.weights import Weights


def read_neuron(weights: Weights, frame: Frame, neuron: int) -> NeuronReading:
    known = None if frame.known is None else frame.known.reshape(1, -1)
    x = phasors(frame.state.reshape(1, -1), weights.levels, known)
    self_weight = float(weights.diagonal[neuron])
    from_itself = complex(self_weight * x[0, neuron])
    from_others = weights.input_to(x, neuron) - from_itself
    answers = {
        name: method.explain(frame, neuron, weights.levels, from_others, from_itself)
        for name, method in METHODS.items()
    }
    return NeuronReading(
        neuron=neuron,
        state=int(frame.state.flat[neuron]) if x[0, neuron] else None,
        from_others=from_others,
        from_itself=from_itself,
        self_weight=self_weight,
        picks={name: pick for name, (pick, _) in answers.items() if pick is not None},
        belief=next((belief for _, belief in answers.values() if belief is not None), None),
    )
