"""The data behind the figures that the course quotes."""

from pathlib import Path

import numpy as np

from content import DATA
from exercises.tables import built_in

ORACLE = Path(__file__).resolve().parents[3] / "shared" / "data" / "oracle"


def published_split(name, table=None):
    """The training and test rows of a built-in table, or of another coding of its rows."""
    table = built_in(name) if table is None else table
    held = np.isin(np.arange(len(table)), np.loadtxt(DATA / f"{name}-test-rows.txt"))
    return table.subset(~held), table.subset(held)
