"""Colours and chrome. Views read `current_theme()` when they paint and follow `theme_changed()`."""

from dataclasses import dataclass
from string import Template

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from hopfield_gui.files.bundled import resource_path


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    panel: str
    """The ground of cards, plots and the wheel."""
    text: str
    muted: str
    line: str
    hover: str
    accent: str
    accent_soft: str
    on_accent: str
    caution: str
    """Editing a memory, and anything else that needs a second look."""
    caution_soft: str
    right: str
    wrong: str
    series: tuple[str, ...]
    """Curve colours that colour-blind viewers can tell apart."""
    mark_scale: float = 1.0
    """Multiplies the width of lines and the size of points."""


LIGHT = Theme(
    name="light",
    window="#f1f3f6",
    panel="#ffffff",
    text="#1c2330",
    muted="#5d6778",
    line="#d3d8e0",
    hover="#e4e8ee",
    accent="#1f66d1",
    accent_soft="#dfeafb",
    on_accent="#ffffff",
    caution="#9a5b00",
    caution_soft="#fdf0d5",
    right="#1f66d1",
    wrong="#d9480f",
    series=("#1f66d1", "#d9480f", "#00876c", "#b0479b", "#a87b00", "#5d6778"),
)
DARK = Theme(
    name="dark",
    window="#15181e",
    panel="#1f232b",
    text="#e6e9ef",
    muted="#9aa4b5",
    line="#39404d",
    hover="#2d333e",
    accent="#66a6ff",
    accent_soft="#22385a",
    on_accent="#0c1524",
    caution="#f2b84b",
    caution_soft="#43361a",
    right="#66a6ff",
    wrong="#ff8a4c",
    series=("#66a6ff", "#ff8a4c", "#3ecfad", "#e58bd3", "#e8c547", "#9aa4b5"),
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


class _ThemeHolder(QObject):
    changed = Signal()
    theme = LIGHT


_holder = _ThemeHolder()


def current_theme() -> Theme:
    return _holder.theme


def theme_changed() -> SignalInstance:
    """Connect a widget's own method, so that the connection dies with the widget."""
    return _holder.changed


def system_theme() -> Theme:
    dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return DARK if dark else LIGHT


def apply_theme(app: QApplication, theme: Theme) -> None:
    _holder.theme = theme
    app.setPalette(_palette(theme))
    sheet = Template(resource_path("styles", "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(vars(theme), styles=resource_path("styles").as_posix()))
    _holder.changed.emit()


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colours = {
        **dict.fromkeys(texts, theme.text),
        **dict.fromkeys((role.Base, role.Button, role.ToolTipBase), theme.panel),
        **dict.fromkeys((role.Highlight, role.Accent, role.Link), theme.accent),
        role.AlternateBase: theme.window,
        role.HighlightedText: theme.on_accent,
        role.PlaceholderText: theme.muted,
        role.Mid: theme.line,
    }
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    faded = QColor(theme.muted)
    faded.setAlpha(140)
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, faded)
    return palette
