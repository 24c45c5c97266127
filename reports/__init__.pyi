from .chapters.report import write_report as write_report
from .commands.headline import print_headline as print_headline
