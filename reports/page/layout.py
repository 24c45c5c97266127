"""What stands beside what on a chapter's first view."""

from typing import NamedTuple

from reports.page.parts import Chapter, Chart, Finding, Section, Table


class Evidence(NamedTuple):
    item: Chart | Table
    section: Section


class Card(NamedTuple):
    """The findings that share their evidence."""

    findings: list[Finding]
    evidence: Evidence | None
    is_in_answer: bool  # Whether the first screen shows that evidence already.


def evidence(chapter: Chapter, name: str) -> Evidence | None:
    """The chart of a name, or else the table."""
    found = [Evidence(item, section) for section in chapter.sections for item in section.items if item.name == name]
    return min(found, key=lambda one: isinstance(one.item, Table), default=None)


def cards(chapter: Chapter) -> list[Card]:
    """In the order of their biggest findings. What the answer has said is not said again."""
    by_link: dict[str, list[Finding]] = {}
    said = {sentence for answer in chapter.answers for sentence in answer.sentences}
    for finding in chapter.ranked_findings:
        if finding.sentence not in said:
            by_link.setdefault(finding.link, []).append(finding)
    answered = {answer.link for answer in chapter.answers}
    return [Card(findings, evidence(chapter, link), link in answered) for link, findings in by_link.items()]


def set_names(chapter: Chapter) -> list[str]:
    return list(dict.fromkeys(name for needed in chapter.sets.values() for name in needed))


def is_split(chapter: Chapter) -> bool:
    """Whether each player count has sections of its own, so that one count is shown at a time."""
    return any(section.players for section in chapter.sections)
