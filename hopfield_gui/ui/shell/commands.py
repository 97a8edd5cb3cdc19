"""The actions that work the same in every workspace."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from hopfield_gui.ui.actions import Action
from hopfield_gui.ui.views.playback import Playback

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window


def window_actions(window: "Window") -> list[list[Action]]:
    def travel(
        verb: str, run: Callable[[], None], edit: Callable[[], str | None], *keys: str
    ) -> Action:
        return Action(
            "Edit",
            verb,
            run,
            keys,
            enabled=lambda: edit() is not None,
            current_text=lambda: ": ".join(filter(None, (verb, edit()))),
        )

    def transport(text: str, key: str, move: Callable[[Playback], None]) -> Action:
        return Action(
            "Run",
            text,
            lambda: move(playback) if (playback := window.current.playback) else None,
            (key,),
            enabled=lambda: window.current.playback is not None,
        )

    tabs = [window.tabs.tabText(index) for index in range(window.tabs.count())]
    clicker = "Of the lessons if they are open, and otherwise of the run."
    return [
        [
            travel("Undo", window.undo, lambda: window.current.store.undo_name, "Ctrl+Z"),
            travel(
                "Redo",
                window.redo,
                lambda: window.current.store.redo_name,
                "Ctrl+Shift+Z",
                "Ctrl+Y",
            ),
        ],
        [
            Action("Run", "Run or pause", lambda: window.current.toggle_run(), ("Space",)),
            transport("Step forward", ".", lambda playback: playback.step(1)),
            transport("Step back", ",", lambda playback: playback.step(-1)),
            transport("Reset", "Home", lambda playback: playback.go_to(0)),
            transport("Skip to the end", "End", Playback.skip_to_end),
        ],
        [
            Action("View", name, partial(window.go_to, name), (f"Ctrl+{number}",))
            for number, name in enumerate(tabs, 1)
        ],
        [
            Action("View", "Present", window.presenter.toggle, ("F11",)),
            Action("View", "Next step", partial(window.turn_page, 1), ("PgDown",), clicker),
            Action("View", "Previous step", partial(window.turn_page, -1), ("PgUp",), clicker),
        ],
        window.appearance.actions(),
        [
            Action(
                "Help",
                "Lessons",
                window.lessons_button.click,
                ("F4",),
                checked=window.lessons_button.isChecked,
            ),
            Action("Help", "Manual", lambda: window.help.show_page("README.md"), ("F1",)),
            Action("Help", "Keys", lambda: window.help.show_keys(window.menus.items), ("Ctrl+/",)),
            Action("Help", "About hopfield-gui", lambda: window.help.show_about()),
        ],
    ]
