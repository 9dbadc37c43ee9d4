"""Build the edition's wheel. What it holds is decided in `hatch_build.py`."""

from pathlib import Path

from course_tools import paths
from course_tools.errors import UserError


def build_wheel(folder: Path) -> Path:
    """Build this checkout's wheel into `folder`, without a network, and return its path."""
    root = paths.checkout()
    if not root:
        raise UserError("A wheel is built in a clone of the repository.")
    try:
        from hatchling.builders.wheel import WheelBuilder
    except ImportError:
        raise UserError('The wheel needs its builder. Run: pip install -e ".[site]"') from None
    builder = WheelBuilder(str(root))
    (wheel,) = builder.build(directory=str(folder.resolve()), versions=["standard"])
    return Path(wheel)
