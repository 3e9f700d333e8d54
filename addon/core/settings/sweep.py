"""The size of a sweep's grid."""

STEPS, MOST_STEPS = 50, 200  # along each side of a grid
