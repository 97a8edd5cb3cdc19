"""File choosers. They return at once, and call back with the answer."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from hopfield_gui.memory.wording import counted
from hopfield_gui.ui.questions import CANCEL, Answer, Role, ask

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window


_FOLDER = "files/folder"


def unless_it_exists(parent: QWidget, paths: Sequence[Path], write: Callable[[], object]) -> None:
    """Ask before any of these is replaced."""
    names = [path.name for path in paths if os.path.lexists(path)]
    if names:
        others = f" and {counted(len(names) - 1, 'other file')}" * (len(names) > 1)
        replace = Answer("Replace", Role.DestructiveRole, write)
        ask(parent, f"This would replace {names[0]}{others}.", replace, CANCEL, default=-1)
    else:
        write()


def choose_to_read(
    window: "Window",
    title: str,
    mode: QFileDialog.FileMode,
    kinds: Mapping[str, Sequence[str]],
    chosen: Callable[[list[Path]], object],
) -> None:
    """`kinds` gives the suffixes of each kind of file, by its name."""
    dialog = _chooser(window, title, chosen)
    dialog.setFileMode(mode)
    if kinds:
        dialog.setNameFilters([*map(_filter, kinds, kinds.values()), "All files (*)"])
    else:
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def choose_to_write(
    window: "Window",
    title: str,
    stem: str,
    forms: Mapping[str, str],
    chosen: Callable[[Path], object],
) -> None:
    """`forms` names each suffix. The chosen path always ends in one of them."""
    suffixes = {_filter(name, [suffix]): suffix for suffix, name in forms.items()}
    first = next(iter(forms))

    def complete(paths: list[Path]) -> None:
        path = paths[0]
        if path.suffix.lower() in forms:
            chosen(path)
        else:
            path = path.with_name(path.name + suffixes.get(dialog.selectedNameFilter(), first))
            unless_it_exists(window, [path], lambda: chosen(path))

    dialog = _chooser(window, title, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.selectFile("".join(" " if c in '\\/:*?"<>|' else c for c in stem).strip() + first)
    dialog.open()


def _chooser(window: "Window", title: str, chosen: Callable[[list[Path]], object]) -> QFileDialog:
    folder = window.profile.settings().value(_FOLDER, "")
    dialog = QFileDialog(window, title, str(folder))

    def finish(accepted: int) -> None:
        dialog.deleteLater()
        if accepted and (paths := [Path(name) for name in dialog.selectedFiles()]):
            window.profile.settings().setValue(_FOLDER, str(paths[0].parent))
            chosen(paths)

    dialog.finished.connect(finish)
    return dialog


def _filter(name: str, suffixes: Sequence[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"
