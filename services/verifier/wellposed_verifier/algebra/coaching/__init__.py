"""The mathematics of a hint dialogue: what a turn comes to, and what to do next."""
