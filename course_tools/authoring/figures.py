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


def load_ipython_extension(shell: Any) -> None:
    shell.config.InlineBackend.figure_formats = set()  # or Jupyter's own picture would replace ours
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", _as_output)


def _as_output(figure: "Figure") -> tuple[dict[str, Any], dict[str, Any]] | None:
    from course_utils.plots._style import smallest_label  # not before the notebook needs Matplotlib

    if not figure.axes and not figure.lines:
        return None
    drawn = trimmed_picture(figure, _PIXEL_RATIO)
    width, height = (side // _PIXEL_RATIO for side in drawn.size)
    shown = {"width": width, "height": height, "smallest_label": smallest_label(figure)}
    return {"image/png": encoded(drawn, "png")}, {"image/png": shown}


def trimmed_picture(figure: "Figure", pixel_ratio: float) -> Image.Image:
    """Draw a figure with narrow margins that follow its content."""
    file = io.BytesIO()
    dpi = pixel_ratio * figure.dpi
    figure.savefig(file, format="png", dpi=dpi, bbox_inches="tight", pad_inches=0.05)
    return Image.open(file)


def encoded(picture: Image.Image, file_type: str, **options: Any) -> str:
    """Save a picture in base64, with 256 colours, which more than halves a chart's size."""
    file, on_white = io.BytesIO(), Image.new("RGBA", picture.size, "white")
    on_white.alpha_composite(picture.convert("RGBA"))
    reduced = on_white.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    reduced.save(file, file_type, **options)
    return base64.b64encode(file.getvalue()).decode()
