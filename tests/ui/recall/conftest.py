import pytest


@pytest.fixture
def recall(window):
    return window.current
