"""The window, and everything that is drawn or heard in it."""
