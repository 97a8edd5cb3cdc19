from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox

from hopfield_gui.ui.app import settle
from hopfield_gui.ui.views.traces import Traces
from tests.ui.driving import click, open_example, press, stroke
from tests.ui.pairs.looking import open_tab


def table(pairs):
    model = pairs.comparison.model
    return [
        [model.index(row, column).data() for column in range(1, model.columnCount())]
        for row in range(model.rowCount())
    ]


def click_count(pairs, row, column):
    view = pairs.comparison.table
    click(view.viewport(), view.visualRect(view.model().index(row, column)).center())
    settle(pairs.window())


def test_one_click_gives_the_papers_table(pairs):
    open_tab(pairs, "Compare")
    assert table(pairs) == [
        ["2", "1", "1", "none needed"],
        ["11 of 24", "24 of 24", "24 of 24", "24 of 24"],
        ["60 of 60", "0 of 60", "60 of 60", "60 of 60"],
        ["11 of 11"] * 4,
        ["0 of 9", *["9 of 9"] * 3],
        ["0 of 4", *["4 of 4"] * 3],
        ["60 of 60", "0 of 60", "60 of 60", "60 of 60"],
    ]


def test_a_count_puts_a_failing_cue_on_the_pad_under_its_own_training(pairs, window):
    open_tab(pairs, "Compare")
    contenders = pairs.comparison.model.contenders
    click_count(pairs, 1, 1)
    assert pairs.document.options.order == 0 and pairs.document.cue[1].sum() == 1
    assert pairs.pad.sentence.text().startswith("The cue fits only B, but")
    assert pairs.pair.title.text() == "Draw the pair: B"
    for keys in ("Down", "Right", "Return"):
        press(window, keys)
    settle(window)
    assert pairs.document.options.order == 1 and pairs.document.cue[1].sum() == 2
    assert pairs.pad.sentence.text().startswith("The cue fits only B, but")
    click(pairs.more_button)
    click(pairs.timeline.reset_button)
    click_count(pairs, 4, 2)
    assert pairs.timeline.where.text() == "Presentation 3 of 3"
    assert pairs.pad.sentence.text().startswith("Recalled the target of B")
    assert pairs.comparison.model.contenders is contenders


def test_the_table_is_never_of_other_pairs(pairs, window):
    open_tab(pairs, "Compare")
    stroke(pairs.pair.input, (7, 2), (7, 4))
    assert {text for line in table(pairs) for text in line} == {"…"}
    settle(window)
    assert table(pairs)[3][3] == "14 of 14"


def test_labels_are_whole_where_there_is_room(pairs, window):
    open_example(pairs, "Faces")
    open_tab(pairs, "Compare")
    view = pairs.comparison.table
    assert view.columnWidth(0) >= view.sizeHintForColumn(0)
    pairs.gallery.model.setData(pairs.gallery.model.index(4), "Winking broadly")
    assert view.columnWidth(0) >= view.sizeHintForColumn(0)


def test_a_large_window_shows_every_view_and_a_small_one_fits(pairs, window):
    assert pairs.minimumSizeHint().height() < 600 and "Weights" not in pairs.figures()
    pairs.present({"Test pad"})
    assert [name for name, p in pairs.stage_panels().items() if p.isVisible()] == ["Test pad"]
    pairs.present(None)
    window.resize(1920, 1080)
    open_example(pairs, "Digits")
    assert {"Weights", "Comparison", "Damaged inputs"} <= pairs.figures().keys()
    assert all(view.isVisible() for view in pairs.figures().values())
    assert table(pairs)[1][3] == "37 of 37"
    (traces,) = (item for item in pairs.damage.view.scene().items() if isinstance(item, Traces))
    drawn = [(line.x, line.y) for line in traces.lines]
    assert [(x[0], y[0]) for x, y in drawn] == [(0, 100)] * 2


def test_every_control_has_a_name_and_a_tooltip(pairs):
    kinds = QAbstractButton, QAbstractSpinBox, QComboBox
    controls = [c for kind in kinds for c in pairs.findChildren(kind) if c.isVisible()]
    assert controls and all(c.accessibleName() and c.toolTip() for c in controls)
