"""Draw figures sharply enough for a projector, and measure their labels.

`course build` loads this module into a lecture's kernel, as an IPython extension.
"""

import base64
import io
from typing import TYPE_CHECKING, Any

from PIL import Image

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PIXEL_RATIO = 2  # stored pixels to each pixel that a notebook shows
_POINTS_PER_INCH = 72


def load_ipython_extension(shell: Any) -> None:
    shell.config.InlineBackend.figure_formats = set()  # or Jupyter's own picture would replace ours
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", _as_output)


def _as_output(figure: "Figure") -> tuple[dict[str, Any], dict[str, Any]] | None:
    if not figure.axes and not figure.lines:
        return None
    drawn = trimmed_picture(figure, _PIXEL_RATIO)
    width, height = (side // _PIXEL_RATIO for side in drawn.size)
    shown = {"width": width, "height": height, "smallest_label": smallest_label(figure)}
    return {"image/png": encoded(drawn, "png")}, {"image/png": shown}


def trimmed_picture(figure: "Figure", pixel_ratio: float) -> Image.Image:
    """Draw a figure as Jupyter does, with margins that follow its content."""
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=pixel_ratio * figure.dpi, bbox_inches="tight")
    return Image.open(file)


def encoded(picture: Image.Image, file_type: str, **options: Any) -> str:
    """Save a picture in base64, with 256 colours, which more than halves a chart's size."""
    file, on_white = io.BytesIO(), Image.new("RGBA", picture.size, "white")
    on_white.alpha_composite(picture.convert("RGBA"))
    reduced = on_white.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    reduced.save(file, file_type, **options)
    return base64.b64encode(file.getvalue()).decode()


def smallest_label(figure: "Figure") -> float | None:
    """Return the smallest font size in a drawn figure, in the pixels that a notebook shows."""
    from matplotlib.text import Text

    labels = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
    points = min((float(label.get_fontsize()) for label in labels), default=None)
    return points and round(points * figure.dpi / _POINTS_PER_INCH, 2)
