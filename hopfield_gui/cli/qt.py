"""Loading the parts that need Qt."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from hopfield_gui.ui.libraries import missing_library_advice


@contextmanager
def loading_qt() -> Iterator[None]:
    """Import inside this: a system library that is missing becomes a message."""
    # Imports make many objects and no garbage, so collecting among them is time lost.
    gc.disable()
    try:
        yield
    except ImportError as error:
        raise OSError(missing_library_advice(error)) from error
    finally:
        gc.freeze()
        gc.enable()
