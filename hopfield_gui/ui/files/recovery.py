"""Keeps unsaved work on the disk, and offers it back after a crash.

Each running copy holds a lock on a file of its own. A file whose lock is free was left by a crash.
"""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from hopfield_gui.ui.jobs import Job, Lane
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.questions import Answer, Role, ask

if TYPE_CHECKING:
    from hopfield_gui.document.project_file import ProjectFile
    from hopfield_gui.ui.window import Window

_DELAY_MS = 1000
_KEPT = "work.hopfield"


class _Slot:
    """A folder for one copy's work, and whatever a kill in mid-write leaves beside it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder / _KEPT
        self.lock = QLockFile(str(folder.with_suffix(".lock")))
        # Otherwise a lock counts as abandoned after half a minute, though its owner lives.
        self.lock.setStaleLockTime(0)

    def remove(self) -> None:
        with suppress(OSError):
            for file in self.folder.iterdir():
                file.unlink()
            self.folder.rmdir()
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._root = window.profile.folder / "recovery"
        self._slot = _Slot(self._root / secrets.token_hex(8))
        self._writes: list[Job[None]] = []
        self._warned = False
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self._keep)
        window.project.listen(self._follow_project)
        self._follow_project()

    def offer(self, then: Callable[[], object] | None = None) -> None:
        """Offer the newest work that a crash left; with nothing to follow, say if there is none."""
        window, slot = self._window, self._abandoned()
        if slot is None:
            if then:
                then()
            else:
                window.notices.post(Notice("recovery", "There is no unsaved work to recover."))
            return
        go_on, kept_at = then or (lambda: None), slot.file.stat().st_mtime

        def restore() -> None:
            from hopfield_gui.document.project_file import load_project

            # It is on offer again if it cannot be read, or if the user thinks better of it.
            slot.lock.unlock()
            window.files.tasks.start(
                "Recovering",
                lambda _: load_project(slot.file, recovering=True),
                lambda loaded: window.files.projects.secure(lambda: show(loaded)),
            )

        def show(loaded: "ProjectFile") -> None:
            # The file changes hands, so there is no moment at which a second crash would lose it.
            if slot.lock.tryLock(0):
                self.close()
                self._slot = slot
            origin = loaded.origin
            with suppress(OSError):
                # Save must not put this over later work on the same project.
                if origin and origin.stat().st_mtime > kept_at:
                    origin = None
            window.files.projects.show(loaded, origin, recovered=True)
            window.notices.post(Notice("recovery", "Your work is back. It is not saved yet."))
            go_on()

        def discard() -> None:
            slot.remove()
            self.offer(go_on)

        def postpone() -> None:
            slot.lock.unlock()
            go_on()

        when = time.strftime("%H:%M on %d %B", time.localtime(kept_at))
        ask(
            window,
            f"hopfield-gui ended with work unsaved. Bring it back as it was at {when}?",
            Answer("Bring it back", Role.AcceptRole, restore),
            Answer("Discard it", Role.DestructiveRole, discard),
            Answer("Not now", Role.RejectRole, postpone),
        )

    def close(self) -> None:
        """The work was saved or given up."""
        self.timer.stop()
        self._window.runner.stop("recovery")
        wait([job.future for job in self._writes if not job.future.cancelled()])
        self._slot.remove()

    def _abandoned(self) -> _Slot | None:
        folders = [folder for folder in self._root.glob("*/") if folder != self._slot.folder]
        slots = [slot for slot in map(_Slot, folders) if slot.lock.tryLock(0)]
        kept = [slot for slot in slots if slot.file.exists()]
        newest = max(kept, key=lambda slot: slot.file.stat().st_mtime, default=None)
        for slot in slots:
            if slot not in kept:
                slot.remove()
            elif slot is not newest:
                slot.lock.unlock()
        return newest

    def _follow_project(self) -> None:
        # Not restarted, or someone who never pauses would never be covered.
        worth_it = self._window.project.modified or self._slot.lock.isLocked()
        if worth_it and not self.timer.isActive():
            self.timer.start()

    def _keep(self) -> None:
        from hopfield_gui.document.project_file import ProjectFile, save_project

        window, slot = self._window, self._slot
        project, modified = window.project, window.project.modified
        contents = ProjectFile(project.snapshot(), window.files.projects.workspace, project.path)
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            if not (slot.lock.isLocked() or slot.lock.tryLock(0)):
                raise OSError(f"{self._root} cannot be written")
        except OSError as error:
            self._warn(error)
            return

        def write(_: Job[None]) -> None:
            if modified:
                slot.folder.mkdir(exist_ok=True)
                save_project(slot.file, contents, recovering=True)
            else:
                slot.file.unlink(missing_ok=True)

        # Not in the files' lane, where a long export would hold it up.
        job = window.runner.start(Lane.LONG, "recovery", write, lambda _: None, failed=self._warn)
        self._writes = [*(old for old in self._writes if not old.future.done()), job]

    def _warn(self, error: BaseException) -> None:
        if not self._warned:
            self._warned = True
            text = f"Unsaved work would not survive a crash, so save often. {error}"
            self._window.notices.post(Notice("recovery", text, serious=True, in_background=True))
