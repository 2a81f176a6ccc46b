import re
import tomllib
from pathlib import Path

import pytest

from cluegrid._core.checks import PACKAGES, needing

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"


@pytest.mark.parametrize("extra", PACKAGES)
def test_the_message_names_the_packages_of_the_extra(extra):
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    names = [re.match(r"[\w-]+", each)[0] for each in project["optional-dependencies"][extra]]
    with pytest.raises(ModuleNotFoundError) as raised, needing(extra, "this"):
        raise ModuleNotFoundError
    assert str(raised.value).endswith(f": pip install {' '.join(names)}")
