import re
import shutil

import pytest

from tools import samples

ROOT = samples.DOCS.parent


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", samples.PAGES, ids=lambda page: page.stem)
def test_a_page_works_as_written_and_its_pictures_are_current(page):
    drawn = samples.run(page)
    stale = [
        path.name for path in drawn if not path.exists() or path.read_text("utf-8") != drawn[path]
    ]
    assert not stale, "redraw them with: python -m tools.samples"


def test_the_readme_works_in_a_clone():
    shutil.copytree(ROOT / "examples", "examples")
    assert samples.run(ROOT / "README.md") == {}


def test_every_picture_is_drawn_by_one_sample():
    text = "".join(page.read_text(encoding="utf-8") for page in samples.PAGES)
    drawn = re.findall(r'pictures/(\S+\.svg) "', text)
    assert sorted(drawn) == sorted(path.name for path in samples.DOCS.rglob("*.svg"))


@pytest.mark.parametrize("name", ["README.md", "CONTRIBUTING.md"])
def test_links_from_outside_the_site_lead_to_files(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", (ROOT / name).read_text(encoding="utf-8"))
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("pycon\n>>> 1 + 1\n3", "Expected:\n    3"),
        ("python\nassert False, 'it ran'", "it ran"),
        ("console\n$ cluegrid check missing.non", "It printed:\nmissing.non"),
        ("sh\ncluegrid --version", "so that it runs"),
    ],
)
def test_a_wrong_sample_fails(tmp_path, block, complaint):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError, match=complaint):
        samples.run(page)
