"""The parts of the built-in lander. Metres, +Z up, the front towards -Y, the origin at the centre of mass."""
