"""The >>> examples in the helpers' docstrings."""

import doctest
from importlib import import_module

import pytest

from tests.helpers import FUNCTIONS, PACKAGE, PARTS

MODULES = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    for part in (*PARTS, "widgets", "text", "words")
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    if ">>> " in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_are_true(module):
    outcome = doctest.testmod(import_module(module), verbose=False, optionflags=doctest.ELLIPSIS)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_public_helper_has_an_example(name):
    examples = doctest.DocTestParser().get_examples(FUNCTIONS[name].__doc__)
    assert any(f"{name}(" in example.source and example.want for example in examples)
    assert FUNCTIONS[name].__module__ in MODULES
