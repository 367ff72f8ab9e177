"""pandas reading a file into a frame."""

import pandas as pd
from support import measure, serve


def read(path):
    seconds, frame = measure(lambda: pd.read_csv(path), 0.3)
    return {"seconds": seconds, "shape": frame.shape}


serve({"read": read})
