"""Buttons and panels as plain data, and how hand, mouse and keys work them. `ui` draws them."""
