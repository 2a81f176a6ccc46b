"""The build backend: setuptools, with a fuller sdist, a pure wheel and a standalone description."""

import re
from typing import ClassVar

from setuptools.build_meta import *  # noqa: F403
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.egg_info import egg_info
from setuptools.command.sdist import sdist

# In the language of a MANIFEST.in. What a build leaves behind stays out.
TEMPLATE = """
include *.md api.txt mkdocs.yml noxfile.py
graft docs
graft examples
graft tests
graft tools
recursive-include src *.pxi
global-exclude *.c *.pyc *.pyd *.so
"""

MANUAL = """## Documentation

The manual is in the `docs` folder of the source distribution, and `nox -s docs` there builds it
into a site with the API reference.

"""

# Code is matched too, so that nothing inside it is taken for a link or a heading.
_CODE = r"(?P<fence>`+|~~~+)(?s:.+?)(?P=fence)|(?<=\n\n)(?:    .*\n)+"
_WORDS = r"(?:[^][]|\[[^]]*\])*"
_RELATIVE = r"(?!\w+:|#)(?:[^()]|\([^)]*\))*"
_LINK = re.compile(rf"{_CODE}|(?P<picture>!)?\[(?P<words>{_WORDS})\]\({_RELATIVE}\)")
_SECTION = re.compile(rf"(?m)(?:## )?(?:{_CODE}|(?!^## )(?s:.))*")


def standalone(readme: str) -> str:
    """Return the README for a package index, where the files that it links to are missing.

    A relative link leaves its words, a relative picture nothing, and the list of pages `MANUAL`.
    """

    def unlinked(found: re.Match[str]) -> str:
        if found["words"] is None:
            return found[0]
        return "" if found["picture"] else _LINK.sub(unlinked, found["words"])

    sections = (found[0] for found in _SECTION.finditer(readme))
    kept = (MANUAL if each.startswith("## Documentation\n") else each for each in sections)
    return _LINK.sub(unlinked, "".join(kept))


class EggInfo(egg_info):
    """Writes the metadata, for the sdist and the wheel alike."""

    def run(self) -> None:
        metadata = self.distribution.metadata
        metadata.long_description = standalone(metadata.long_description or "")
        super().run()


class Wheel(bdist_wheel):
    """Adds the option `--pure`, which leaves out the kernel and so builds `py3-none-any`."""

    user_options: ClassVar = [*bdist_wheel.user_options, ("pure", None, "leave out the kernel")]
    boolean_options: ClassVar = [*bdist_wheel.boolean_options, "pure"]

    def initialize_options(self) -> None:
        super().initialize_options()
        self.pure = False

    def finalize_options(self) -> None:
        if self.pure:
            self.distribution.ext_modules = []
        super().finalize_options()


class Sdist(sdist):
    """Adds what `TEMPLATE` names."""

    def make_distribution(self) -> None:
        for line in TEMPLATE.strip().splitlines():
            self.filelist.process_template_line(line)
        self.filelist.remove_duplicates()
        super().make_distribution()
