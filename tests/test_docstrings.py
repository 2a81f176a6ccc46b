"""Each public docstring lists its arguments, its result and its errors."""

import pytest
from griffe import DocstringSectionKind as Section

from cluegrid import History, IllegalMoveError
from tests import documented_errors
from tools import listing
from tools.facade import exports, public_modules

MODULES = list(public_modules(listing.load()))
NAMES = [module[name] for module in MODULES for name in exports(module)]
CLASSES = [each for each in NAMES if not each.is_alias and each.is_class]
FUNCTIONS = [each for each in NAMES if not each.is_alias and each.is_function]
METHODS = [
    method for each in CLASSES for method in each.functions.values() if method.name != "__init__"
]

# An argument of this name can always cause this error.
ERRORS_BY_ARGUMENT = {"cell": "UnknownCellError", "timeout": "ValueError"}


def for_each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.path)


def items_under(entry, *kinds):
    sections = entry.docstring.parsed if entry.docstring else []
    return [item for section in sections if section.kind in kinds for item in section.value]


def arguments_of(function):
    names = [parameter.name for parameter in function.parameters]
    return [name for name in names if name not in ("self", "cls", "/")]


def documented_arguments(entry):
    return [item.name.lstrip("*") for item in items_under(entry, Section.parameters)]


def is_protocol(kind):
    return any(str(base).startswith("Protocol") for base in kind.bases)


@for_each([*MODULES, *CLASSES, *FUNCTIONS, *METHODS])
def test_it_has_a_docstring(entry):
    assert entry.docstring


@for_each([*FUNCTIONS, *METHODS])
def test_a_function_lists_its_arguments_in_order(entry):
    assert documented_arguments(entry) == arguments_of(entry)


@for_each([*FUNCTIONS, *METHODS])
def test_a_function_says_what_it_returns(entry):
    results = items_under(entry, Section.returns, Section.yields)
    assert len(results) == (0 if str(entry.returns) == "None" else 1)


@for_each([*FUNCTIONS, *METHODS])
def test_a_function_lists_the_errors_that_its_arguments_imply(entry):
    # What a user's own topology raises is the user's business.
    is_ours = not (entry.parent.is_class and is_protocol(entry.parent))
    arguments = arguments_of(entry) if is_ours else []
    implied = {ERRORS_BY_ARGUMENT[name] for name in arguments if name in ERRORS_BY_ARGUMENT}
    assert implied <= {str(item.annotation) for item in items_under(entry, Section.raises)}


@for_each(CLASSES)
def test_a_class_describes_its_attributes_and_its_arguments(entry):
    attributes = entry.attributes
    assert [name for name in attributes if not attributes[name].docstring] == []
    arguments = arguments_of(entry["__init__"]) if "__init__" in entry.members else []
    assert set(arguments) <= {*attributes, *documented_arguments(entry)}


def is_made_by_callers(kind):
    has_class_method = any("classmethod" in method.labels for method in kind.functions.values())
    return has_class_method or bool(documented_arguments(kind))


@for_each([*FUNCTIONS, *filter(is_made_by_callers, CLASSES)])
def test_a_main_entry_has_an_example(entry):
    assert ">>> " in entry.docstring.value


def test_an_error_that_a_docstring_omits_fails_the_test_that_provokes_it(monkeypatch):
    with pytest.raises(IllegalMoveError) as caught:
        History("start").undo()
    monkeypatch.setattr(History.undo, "__doc__", "Go back.\n\nRaises:\n    OSError: Never.")
    with pytest.raises(AssertionError, match=r"History\.undo lacks IllegalMoveError"):
        documented_errors.assert_documented(caught.value)
