from .chapters.figures import charts as charts
from .chapters.report import write_report as write_report
from .terminal.headline import print_headline as print_headline
