"""Small widgets, made one way: labelled, with a tooltip, and with users' text kept as text."""

from collections.abc import Callable, Mapping
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
    QWidgetAction,
)

from hopfield_gui.ui.icons import set_icon

GAP = 6
_HANDLE = 14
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


class Paragraph(QLabel):
    """Wrapped text that asks for its own height.

    One height-for-width widget makes every layout above it disregard its items' minimum heights.
    """

    least_lines = 1

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        least = self.least_lines * self.fontMetrics().lineSpacing()
        return QSize(super().sizeHint().width(), max(self.heightForWidth(self.width()), least))

    def minimumSizeHint(self) -> QSize:
        # Capped, or a width that is small for a moment would push the window taller for good.
        height = min(self.sizeHint().height(), 3 * (self.fontMetrics().lineSpacing() + 1))
        return QSize(super().minimumSizeHint().width(), height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = Paragraph(text) if wrap else QLabel(text)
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
    set_icon(made, icon)
    if clicked is not None:
        made.clicked.connect(lambda: clicked())
    return made


def toggle(text: str, tip: str, clicked: Callable[[bool], object]) -> QToolButton:
    """A quiet button that stays down."""
    made = describe(QToolButton(), text, tip)
    made.setText(text)
    made.setCheckable(True)
    made.clicked.connect(lambda: clicked(made.isChecked()))
    return made


def rest_after_menu(opener: QPushButton) -> None:
    """Qt never tells a button that the pointer left while its menu was open, so it stays lit."""

    def rest() -> None:
        opener.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        opener.update()

    opener.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    opener.menu().aboutToHide.connect(rest)


class _PanelMenu(QMenu):
    """A menu keeps Tab for its items; this one passes it among the panel's controls."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._focus_from(self, forwards=True)

    def focusNextPrevChild(self, next: bool) -> bool:
        self._focus_from(self.focusWidget() or self, forwards=next)
        return True

    def _focus_from(self, start: QWidget, *, forwards: bool) -> None:
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        widget = step(start)
        while widget is not None and widget is not start:
            usable = widget.isEnabled() and widget.isVisibleTo(self) and not widget.focusProxy()
            if (
                usable
                and self.isAncestorOf(widget)
                and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            ):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return
            widget = step(widget)


def popup_button(text: str, tip: str, contents: QLayout) -> QToolButton:
    """Folds rare settings away in a panel that drops from the button."""
    made = describe(QToolButton(), text, tip)
    made.setText(text)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    set_icon(set_role(made, "fold"), "unfolded", "muted")
    menu = _PanelMenu(made)
    panel = QWidgetAction(menu)
    contents.setContentsMargins(*[2 * GAP] * 4)
    panel.setDefaultWidget(holder(contents))
    menu.addAction(panel)
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP - 1)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, part in rows.items():
        layout.addRow(label(text), part)
    return layout


class ShortLabel(QLabel):
    """One line that takes what room there is, and ends in an ellipsis when it needs more."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        set_role(self, role)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip_text(self.text()))
        return super().event(event)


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
    made.installEventFilter(_WindowKeysFirst(made))
    return made


def decimal_box(
    name: str, tip: str, least: float, most: float, step: float, changed: Callable[[float], object]
) -> QDoubleSpinBox:
    made = describe(QDoubleSpinBox(), name, tip)
    made.setRange(least, most)
    made.setSingleStep(step)
    made.setKeyboardTracking(False)
    made.valueChanged.connect(changed)
    made.installEventFilter(_WindowKeysFirst(made))
    return made


class _WindowKeysFirst(QObject):
    """A number box would otherwise swallow Space, Undo and more while it has the focus."""

    def eventFilter(self, box: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        assert isinstance(box, QAbstractSpinBox) and isinstance(event, QKeyEvent)
        keys = QKeySequence.StandardKey
        letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
        command = letter and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        for_text = any(map(event.matches, (keys.Cut, keys.Copy, keys.Paste, keys.SelectAll)))
        if event.key() != Qt.Key.Key_Space and (for_text or not command):
            return False
        box.interpretText()
        event.ignore()
        return True


def show_number(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    """Show the document's value without reporting it back as an edit."""
    if box.value() == value:
        return
    with QSignalBlocker(box):
        if isinstance(box, QSpinBox):
            box.setValue(int(value))
        else:
            box.setValue(value)


class Slider(QSlider):
    """It jumps to a click, and `gesture` is the same object for the whole of one drag."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        describe(self, name, tip)
        self.gesture: object = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.gesture = object()
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            along, length = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
            self.setValue(
                QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, length)
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)
        self.gesture = None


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

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long label off in mid-letter."""
        look, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(look)
        room = self.style().subControlRect(box, look, QStyle.SubControl.SC_ComboBoxEditField, self)
        look.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room.width()
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, look)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, look)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 4 * GAP)
        super().showPopup()


def row(*parts: Part, grow: Part = None, gap: int = GAP) -> QHBoxLayout:
    layout = _fill(QHBoxLayout(), parts, grow, gap)
    if isinstance(grow, Paragraph):
        # Unless they are aligned, controls hold the row down to their height and cut the text off.
        for part in parts:
            if isinstance(part, QWidget) and part is not grow:
                layout.setAlignment(part, Qt.AlignmentFlag.AlignVCenter)
    return layout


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
