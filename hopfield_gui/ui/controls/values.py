"""Number boxes, sliders and drop-downs that report only what the user did."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDoubleSpinBox,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from hopfield_gui.ui.controls.layouts import GAP
from hopfield_gui.ui.controls.texts import (
    describe,
    tooltip_text,
)

_HANDLE = 14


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
    value = min(value, box.maximum())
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
