"""The build backend: setuptools, with an sdist that also carries the tests and the docs."""

from setuptools.build_meta import *  # noqa: F403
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


class Sdist(sdist):
    """Adds what `TEMPLATE` names."""

    def make_distribution(self) -> None:
        for line in TEMPLATE.strip().splitlines():
            self.filelist.process_template_line(line)
        self.filelist.remove_duplicates()
        super().make_distribution()
