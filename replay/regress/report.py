"""One kind of report for every answer, and its Markdown and JUnit XML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree

Row = Mapping[str, Any]

_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&#!$@]|(?<!\w)_|_(?!\w)|:(?=\S)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Section(NamedTuple):
    title: str
    rows: Sequence[Row]


class Case(NamedTuple):
    """What passes or fails in a test runner's eyes. It passes if it has no `failure` and no `error`."""

    name: str
    failure: str = ""
    error: str = ""


class Report(NamedTuple):
    """`summary` and `sections` are for people, `rows` for scripts, and `cases` for a test runner."""

    title: str
    summary: Sequence[str]
    sections: Sequence[Section]
    rows: Sequence[Row]
    cases: Sequence[Case]

    def followed_by(self, other: "Report") -> "Report":
        return Report(
            self.title or other.title,
            [*self.summary, *other.summary],
            [*self.sections, *other.sections],
            [*self.rows, *other.rows],
            [*self.cases, *other.cases],
        )


def to_markdown(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}", *map(_escaped, report.summary)]
    for title, rows in report.sections:
        if rows:
            blocks += [f"## {_escaped(title)}", "\n".join(f"| {' | '.join(cells)} |" for cells in _table(rows))]
    return "\n\n".join(blocks)


def _table(rows: Sequence[Row]) -> Iterator[list[str]]:
    yield [_escaped(name) for name in rows[0]]
    yield ["---:" if all(isinstance(row[name], int) for row in rows) else "---" for name in rows[0]]
    yield from ([_escaped(str(value)) for value in row.values()] for row in rows)


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def to_junit(report: Report, classname: str = "prizelog.regress") -> str:
    counts = {
        "tests": str(len(report.cases)),
        "failures": str(sum(bool(case.failure) for case in report.cases)),
        "errors": str(sum(bool(case.error) for case in report.cases)),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=report.title)
    for case in report.cases:
        element = ElementTree.SubElement(suite, "testcase", classname=classname, name=case.name)
        for tag, text in (("failure", case.failure), ("error", case.error)):
            if text:
                ElementTree.SubElement(element, tag, message=text).text = text
    ElementTree.SubElement(suite, "system-out").text = "\n".join(report.summary)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
