"""The files that `evenhand new` writes for Smiley Face. Loads no numba."""

from importlib.resources import files

from simcore.inputs.userfiles import commented_out
from simcore.smiley_face.settings import built_in_text

_BOX_HEAD = """# Count your box: replace each figure marked "Assumed" by what your copy of Smiley Face has.
# Then run: simulate --rules FILE
"""


def _template(name: str) -> str:
    return files("simcore.smiley_face").joinpath(f"templates/{name}.toml").read_text("utf-8")


def starters() -> dict[str, str]:
    return {
        "rules": f"{commented_out(built_in_text())}\n{_template('rules')}",
        "position": _template("position"),
        "box": f"{_BOX_HEAD}\n[smiley-face]\n{built_in_text()}",
    }
