"""Small widgets, made one way: labelled, with a tooltip, and with users' text kept as text."""

from collections.abc import Callable, Mapping
from html import escape
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hopfield_gui.ui.icons import set_icon

GAP = 6
STRETCH = None
"""Stands for spare room among the parts of a `row` or `column`."""

WidgetT = TypeVar("WidgetT", bound=QWidget)
LayoutT = TypeVar("LayoutT", bound=QBoxLayout)
Part = QWidget | QLayout | None


def tooltip_text(text: str) -> str:
    """Qt guesses whether a tooltip is HTML; escaping inside a tag settles it, and makes it wrap."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def describe(widget: WidgetT, name: str, tip: str) -> WidgetT:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip_text(tip))
    return widget


def set_role(widget: WidgetT, role: str) -> WidgetT:
    """Choose one of the looks in resources/styles/window.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    return set_role(made, role)


def button(text: str, tip: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    made = describe(QPushButton(text.replace("&", "&&")), text, tip)
    made.clicked.connect(lambda: clicked())
    return set_role(made, role)


def icon_button(
    icon: str, name: str, tip: str, clicked: Callable[[], object] | None = None
) -> QToolButton:
    made = describe(QToolButton(), name, f"{name}: {tip}")
    made.setIconSize(QSize(18, 18))
    set_icon(made, icon)
    if clicked is not None:
        made.clicked.connect(lambda: clicked())
    return made


def switch(text: str, tip: str, clicked: Callable[[bool], object]) -> QCheckBox:
    """A check box that reports the user's clicks, and not `setChecked`."""
    made = describe(QCheckBox(text), text, tip)
    made.clicked.connect(lambda: clicked(made.isChecked()))
    return made


def whole_number_box(
    name: str, tip: str, least: int, most: int, changed: Callable[[int], object]
) -> QSpinBox:
    """It commits on Enter or on leaving, so that typing 256 does not pass through 2 and 25."""
    made = describe(QSpinBox(), name, tip)
    made.setRange(least, most)
    made.setKeyboardTracking(False)
    made.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    made.valueChanged.connect(changed)
    return made


def decimal_box(
    name: str, tip: str, least: float, most: float, step: float, changed: Callable[[float], object]
) -> QDoubleSpinBox:
    made = describe(QDoubleSpinBox(), name, tip)
    made.setRange(least, most)
    made.setSingleStep(step)
    made.setKeyboardTracking(False)
    made.valueChanged.connect(changed)
    return made


def show_number(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    """Show the document's value without reporting it back as an edit."""
    with QSignalBlocker(box):
        if isinstance(box, QSpinBox):
            box.setValue(int(value))
        else:
            box.setValue(value)


class Choice(QComboBox):
    """A drop-down over names, shown by their labels; it reports only the user's choices."""

    def __init__(
        self, name: str, tip: str, labels: Mapping[str, str], chosen: Callable[[str], object]
    ) -> None:
        super().__init__()
        describe(self, name, tip)
        for key, text in labels.items():
            self.addItem(text, key)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.activated.connect(lambda index: chosen(self.itemData(index)))

    def show_choice(self, key: str) -> None:
        self.setCurrentIndex(self.findData(key))

    def explain(self, key: str, tip: str, *, enabled: bool = True) -> None:
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        item = model.item(self.findData(key))
        item.setToolTip(tooltip_text(tip))
        item.setEnabled(enabled)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 4 * GAP)
        super().showPopup()


def row(*parts: Part, grow: Part = None, gap: int = GAP) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, grow, gap)


def column(*parts: Part, grow: Part = None, gap: int = GAP) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, grow, gap)


def card(layout: QLayout, role: str = "card") -> QFrame:
    made = set_role(QFrame(), role)
    layout.setContentsMargins(GAP + 2, GAP, GAP + 2, GAP)
    made.setLayout(layout)
    return made


def holder(layout: QLayout) -> QWidget:
    """A bare widget around a layout, for showing and hiding its parts together."""
    made = QWidget()
    made.setLayout(layout)
    return made


def _fill(layout: LayoutT, parts: tuple[Part, ...], grow: Part, gap: int) -> LayoutT:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
