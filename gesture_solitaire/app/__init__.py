"""Wiring: the main loop, and what joins the table to the window, the solver and the disk."""
