from types import SimpleNamespace

import numpy as np
import pytest

from hopfield_gui.document.lesson_facts import all_hold, fill_in, read_conditions
from hopfield_gui.document.lesson_replies import is_tried, reply_to
from hopfield_gui.document.lesson_setups import RECIPES
from hopfield_gui.document.lessons import read_lesson
from hopfield_gui.files.errors import FileError

KINDS = {"wrong": float, "before": float, "ok": bool, "rule": ("hebbian", "dense"), "outcome": str}
WORDS = SimpleNamespace(fact_kinds=KINDS, places=["wheel"], views=["memory"])
LETTERS = 'files = "letters.txt"\ntake = ["A", "B", "C"]'
PAIRS = 'workspace = "pairs"\ninputs = "pairs/abc-inputs.txt"\ntargets = "pairs/abc-targets.txt"'


@pytest.fixture
def read(tmp_path):
    def second_step(step="", setup=LETTERS, whole=None):
        text = (
            f'title = "T"\n[setups.one]\n{setup}\n[[steps]]\ntitle = "First"\ntext = "a"\n'
            f'[[steps]]\ntitle = "Second"\ntext = """b\n  c\n\nd"""\n{step}'
        )
        path = tmp_path / "mine.toml"
        path.write_bytes(whole(text) if whole else text.encode())
        return read_lesson(path, dict.fromkeys(RECIPES, WORDS)).steps[1]

    return second_step


def test_a_file_as_notepad_saves_it_reads_alike(read):
    step = read(whole=lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert step.text == read().text == "b c\n\nd"
    assert step.document.names == ("A", "B", "C")


def test_a_mixture_is_the_majority_and_a_turn_its_inverse(read):
    document = read('set = { mix = ["A", "B", "C"], turn = 1 }').document
    votes = document.patterns.stack(document.patterns.items).sum(axis=0)
    assert np.array_equal(document.plain_cue[0], votes < 2)


def test_rivals_differ_from_the_first_runner_only_where_they_say(read):
    step = read('set = { rule = "hebbian", rivals = [{ update = "async" }] }')
    assert [(s.rule, s.update) for s in step.document.setups] == [
        ("hebbian", "sync"),
        ("hebbian", "async"),
    ]


def test_the_pad_counts_from_one(read):
    ink, known = read("set = { pad = [[1, 2]] }", PAIRS).document.cue
    assert np.argwhere(ink).tolist() == np.argwhere(known).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('pont = "wheel"', "there is no key “pont”; did you mean “point”?"),
        ('setup = "two"', "there is no setup “two”; there are: one"),
        ('run = "yes"', "run: it must be true or false"),
        ("set = { nose = 0.1 }", "set: there is no setting “nose”; did you mean “noise”?"),
        ("set = { noise = 30 }", "noise must be"),
        ("set = { levels = 1000 }", "256"),
        ("set = { shape = [9999, 9999] }", "512"),
        ("set = { shape = [0, -1] }", "grid"),
        ("set = { random = 100000000 }", "4,096"),
        ('set = { cue = "Z" }', "there is no pattern “Z”"),
        ('set = { rule = "hebb" }', "rule must be one of"),
        ('set = { colour_map = "red" }', "colour_map must be one of"),
        ('set = { rule = "hebbian", method = "soft" }', "projection"),
        ('set = { files = "gone.txt" }', "there is no file “gone.txt” beside the lesson"),
        ('set = { files = "../other.txt" }', "must lie in the lesson's folder"),
        ("set = { files = [] , take = [] }", "there are no patterns"),
        ("set = { rivals = [{}, {}, {}, {}] }", "room for 3"),
        ("try = { noise = 0 }", "already set up like this"),
        ("try = { random = 3 }", "there is no control “random”"),
        ("select = [17, 1]", "off the grid"),
        ('show = "memroy"', "did you mean “memory”?"),
        ('claims = { rule = "hebian" }', "did you mean “hebbian”?"),
        ('claims = { wrong = "< 3" }', "wrong: it must be a number"),
        ("claims = { wrong = {} }", "wrong: it is empty"),
        ("claims = { rule = { above = 1 } }", "only numbers"),
        ('choices = ["Yes"]', "choice 1: it must be a table"),
        ('choices = [{ text = "Yes" }]', "choice 1: when is missing"),
        ('responses = [{ text = "{rong}" }]', "response 1: there is no fact “rong”"),
        ('responses = [{ text = "{rule%}" }]', "not a number"),
    ],
)
def test_a_mistake_in_a_step_names_the_file_the_step_and_the_cause(read, step, cause):
    with pytest.raises(FileError) as raised:
        read(step)
    assert str(raised.value).startswith("mine.toml: step 2 (“Second”): ")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("whole", "cause"),
    [
        (lambda text: b"", "title is missing"),
        (lambda text: text.encode() + b"run = ", "not valid TOML"),
        (lambda text: text.encode("utf-16"), "UTF-8"),
        (lambda text: b"a = " + b"[" * 5000, "not valid TOML"),
        (lambda text: text.encode() + b" " * 2**18, "too large"),
        (lambda text: text.encode() + b"[[steps]]\n" * 99, "too many steps"),
        (lambda text: text.replace("take", "workspace = 3\ntake").encode(), "setup “one”"),
    ],
)
def test_a_mistake_in_the_whole_file(read, whole, cause):
    with pytest.raises(FileError, match=f"^mine.toml: .*{cause}"):
        read(whole=whole)


def test_a_broken_pattern_file_is_named_too(read, tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(FileError, match=r"mine\.toml: step 2 .*empty\.txt"):
        read('set = { files = "empty.txt" }')


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ({"wrong": 3, "ok": False}, True),
        ({"wrong": [1, 2]}, False),
        ({"wrong": {"at_least": 3, "below": "before"}}, True),
        ({"wrong": {"above": 3}}, False),
        ({"wrong": {"equals": "before"}}, False),
        ({"rule": "dense"}, False),
    ],
)
def test_conditions(conditions, holds):
    facts = {"wrong": 3, "before": 9, "ok": False}.get
    assert all_hold(read_conditions(conditions, KINDS), facts) is holds


def test_text_quotes_facts_and_evaluates_nothing():
    facts = {"a": 1200, "b": -0.5, "c": "{a}", "d": True, "e": 0}.get
    text = "{a} {b} {b%} {c} {d} {e} {f} {a.real} {1+1}"
    assert fill_in(text, facts) == "1,200 −0.5 −50% {a} yes 0 … {a.real} {1+1}"


def test_a_response_speaks_only_for_the_settings_that_it_knows_of(read):
    step = read(
        "try = { noise = 0.5 }\nrun = true\nresponses = ["
        '{ when = { ok = true }, text = "Good" }, { when = { rule = "dense" }, text = "Dense" }]'
    )
    noisy = step.document.with_damage(noise=0.2)
    assert is_tried(step, noisy) and not is_tried(step, step.document)

    def reply(document, ok=True):
        return reply_to(step, document, {"ok": ok, "rule": document.rule, "outcome": "So."}.get)

    assert reply(noisy).text == "Good"
    assert reply(noisy, ok=None) is None
    assert reply(noisy, ok=False).text == "So."
    assert reply(noisy.with_settings(rule="dense", method="fast")).text == "Dense"
    astray = reply(noisy.with_settings(seed=5, levels=4))
    assert astray.astray
    assert (
        astray.text == "You changed the levels and seed, so this is an experiment of your own. So."
    )


def test_what_counts_as_work(read):
    opened, recipe = read().document, RECIPES["Recall"]
    ink = np.ones((16, 16), np.uint8)
    one = opened.with_drawn_source(ink)
    two = one.with_source(2).with_drawn_source(ink)
    assert not recipe.holds_work(opened.with_drawn_cue(ink, None), opened, ())
    assert not recipe.holds_work(recipe.vary(opened, {"stored": ["A"]}), opened, ())
    assert recipe.holds_work(one, opened, ())
    assert not recipe.holds_work(one, opened, ["pictures"])
    assert recipe.holds_work(two, opened, ["pictures"])
