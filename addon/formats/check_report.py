"""A check's report as text, JSON and JUnit XML."""

import re
from dataclasses import asdict
from typing import Any
from xml.etree import ElementTree

from ..core.checks.findings import Finding, Report
from ..core.settings.check import CODES

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Control characters are not allowed in XML and would steer a terminal, so they are spelled out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def as_text(report: Report, title: str) -> str:
    lines = [*map(_line, report.findings), *(f"(ignored) {_line(finding)}" for finding in report.ignored)]
    return "\n".join([*lines, f"{printable(title)}: {report.summary()}"])


def as_table(report: Report) -> dict[str, Any]:
    return {
        "passed": report.passed,
        "findings": [asdict(finding) for finding in report.findings],
        "ignored": [asdict(finding) for finding in report.ignored],
        "unchecked": list(report.unchecked),
        "frames": len(report.frames),
        "worst": report.figures,
        "invented_detail": report.invented,
        "warnings": list(report.warnings),
    }


def as_junit(report: Report, title: str) -> str:
    """One test case for each code."""
    root, name = ElementTree.Element("testsuites"), printable(title)
    suite = ElementTree.SubElement(root, "testsuite", name=name, tests=str(len(CODES)), errors="0")
    for code in CODES:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=code)
        if lines := [_line(finding) for finding in report.findings if finding.code == code]:
            ElementTree.SubElement(case, "failure", type=code, message=lines[0]).text = "\n".join(lines)
        elif lines := [_line(finding) for finding in report.ignored if finding.code == code]:
            ElementTree.SubElement(case, "skipped", message="Ignored by check.ignore").text = "\n".join(lines)
        elif code in report.unchecked:
            ElementTree.SubElement(case, "skipped", message=report.unchecked[code])
    suite.set("failures", str(len(suite.findall("*/failure"))))
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _line(finding: Finding) -> str:
    return f"{finding.code}, {finding.where}: {printable(finding.message)}"
