"""What fills the window, one screen at a time. `play.py` leads from the table to the others."""
