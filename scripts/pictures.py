"""Makes the pictures of the window in docs/images, from real runs. It needs no display."""

import os
from pathlib import Path

from PIL import Image, ImageQt

from hopfield_gui.document.examples import build_recall, recall_examples
from hopfield_gui.ui.app import running_window, save_screenshot, settle

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def show(window, document, name=None):
    recall = window.current
    recall.open_document(document, "")
    recall.playback.skip_to_end()
    settle(window)
    if name:
        save_screenshot(window, IMAGES / f"{name}.png")
    return recall


def animate(window, path):
    playback, shots = window.current.playback, []
    playback.reached = 0
    for position in range(playback.last + 1):
        playback.go_to(position)
        settle(window)
        shots.append(ImageQt.fromqpixmap(window.grab()).convert("RGB"))
    # One palette for all, or the still parts would flicker.
    both = Image.new("RGB", (shots[0].width, 2 * shots[0].height))
    both.paste(shots[0])
    both.paste(shots[-1], (0, shots[0].height))
    palette = both.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    pauses = [1500, *[700] * (len(rest) - 1), 2500]
    first.save(path, save_all=True, append_images=rest, duration=pauses, loop=0)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    examples = recall_examples()
    with running_window() as window:
        window.appearance.choose("light")
        window.resize(1280, 720)
        window.show()
        show(window, examples["photographs"].load(), "recall")
        show(window, examples["photographs"].load().with_damage(noise=0.6, block=0.25))
        animate(window, IMAGES / "recall.gif")

        settings = {"shape": (10, 10), "levels": 32, "colour_map": "cyclic"}
        crowded = build_recall({"random": 30, "settings": settings, "damage": {"noise": 0.3}})
        show(window, crowded.with_rival().with_rival(), "race")

        window.appearance.choose("dark")
        window.current.panels.unfold("Memory")
        show(window, examples["letters"].load().with_settings(rule="hebbian"), "diagnosis")

        window.appearance.choose("light")
        window.go_to("Pairs")
        save_screenshot(window, IMAGES / "pairs.png")


if __name__ == "__main__":
    main()
