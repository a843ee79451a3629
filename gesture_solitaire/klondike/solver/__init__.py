"""Finds a winning line with every card known, or proves that there is none. `search.solve` is the way in."""
