"""The hills, craters and rocks that are finer than the data."""
