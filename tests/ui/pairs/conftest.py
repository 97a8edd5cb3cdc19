import pytest

from hopfield_gui.ui.app import settle


@pytest.fixture
def pairs(window):
    workspace = window.go_to("Pairs")
    settle(window)
    return workspace
