import doctest
import re

from tests.conftest import ROOT


def test_the_readmes_example_runs_as_printed():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 5
    assert not result.failed


def test_every_link_in_the_manual_leads_to_a_file_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").glob("*.md"))
    links = {
        page: {
            (page.parent / link).resolve() for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
        }
        for page in [ROOT / "README.md", *pages]
    }
    assert [(page.name, link.name) for page in links for link in links[page] if not link.exists()] == []
    assert [page.name for page in pages if page not in links[ROOT / "README.md"]] == []
