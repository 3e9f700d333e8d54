"""The ground and the flight as the game has them."""
