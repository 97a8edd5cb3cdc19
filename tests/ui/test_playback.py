import pytest
from PySide6.QtCore import QObject

from hopfield_gui.ui.views import playback as module


@pytest.mark.parametrize("frames", [3, 20, 300])
def test_auto_speed_is_slow_enough_to_follow_and_ends_within_ten_seconds(monkeypatch, frames):
    now = 0.0
    monkeypatch.setattr(module, "monotonic", lambda: now)
    owner = QObject()
    playback = module.Playback(owner, 300)
    playback.clear(usable=True)
    playback.play()
    playback.offer(frames, finished=True)
    while playback.playing:
        now += 1 / 60
        playback._tick()
    assert playback.at_end
    assert min(frames / 3, 7) <= now <= 10
