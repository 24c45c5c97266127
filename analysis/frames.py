"""Results that are several frames."""

from html import escape

import polars as pl


class Frames:
    """A notebook shows each attribute that is a frame with rows, under its name, and each that is text."""

    def _repr_html_(self) -> str:
        parts = []
        for name, value in vars(self).items():
            if isinstance(value, pl.DataFrame) and len(value):
                parts.append(f"<h4>{name}</h4>{value._repr_html_()}")
            elif isinstance(value, str):
                parts.append(f"<p><b>{name}:</b> {escape(value)}</p>")
        return "".join(parts)
