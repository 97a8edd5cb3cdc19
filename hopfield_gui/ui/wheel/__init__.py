"""The phase wheel and the neuron inspector."""
