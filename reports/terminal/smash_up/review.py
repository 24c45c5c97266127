"""A review's findings, in a few lines."""

from reports.page.parts import Chapter
from reports.terminal.output import print_warnings, say
from reports.wording.words import PP_MEANS


def print_review(chapter: Chapter) -> None:
    say(f"{chapter.title}. {chapter.about}", "bold")
    if chapter.findings:
        say(f"Figures in brackets are 95% intervals. {PP_MEANS}")
    print_warnings([*chapter.notes, *chapter.limits])
    for finding in chapter.ranked_findings:
        say(f"- {finding.sentence}")
