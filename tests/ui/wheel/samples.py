"""Frames and readings with known answers."""

import numpy as np

from hopfield_gui.memory.frames import Frame, NeuronReading


def on_circle(states, levels):
    return np.exp(2j * np.pi * np.asarray(states) / levels)


def frame_of(points, state=None, known=None):
    points = np.asarray(points)
    state = np.zeros(points.shape, np.uint8) if state is None else np.asarray(state, np.uint8)
    return Frame(0, state, points, 0.0, 0, known)


def crowd(cells, levels, wrong=()):
    """Inputs that fill their targets' sectors, but for the `wrong`, which point the other way."""
    random = np.random.default_rng(1)
    target = random.integers(0, levels, cells).astype(np.uint8)
    points = on_circle(target + random.uniform(-0.4, 0.4, cells), levels)
    points *= random.uniform(0.3, 1.1, cells)
    points[list(wrong)] *= -1
    return frame_of(points.real if levels == 2 else points, target), target


def reading_of(from_others, from_itself, neuron=0, state=0, picks=None, belief=None):
    picks = picks or {"fast": 1, "conventional": 0}
    return NeuronReading(neuron, state, from_others, from_itself, abs(from_itself), picks, belief)


def pixels_of(widget):
    image = widget.grab().toImage()
    rows = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
    return rows[..., 2::-1].astype(int)


def painted_in(widget, colour):
    """A mask of the pixels that are very nearly a colour such as "#ff0000"."""
    return np.abs(pixels_of(widget) - list(bytes.fromhex(colour[1:]))).max(axis=2) < 24
