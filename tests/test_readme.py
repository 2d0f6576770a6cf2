import doctest
import re

import pytest

from dashboard.cli import main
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


@pytest.mark.soak
def test_the_readme_opens_on_what_the_review_of_a_real_log_prints(shared, tmp_path, capsys):
    log = (shared / "live" / "logs" / "en-76.txt").read_text("utf-8")
    (tmp_path / "log.txt").write_text(log.replace("Player089", "Red").replace("Player088", "Blue"), "utf-8")
    command, *lines = (ROOT / "README.md").read_text("utf-8").split("```")[1].splitlines()[1:]
    for arguments in (["import", str(tmp_path / "log.txt")], command.split()[2:]):
        assert main(["--home", str(tmp_path / "home"), *arguments]) == 0
    printed = capsys.readouterr().out
    assert [line for line in lines if line.removesuffix("…") not in printed] == []
