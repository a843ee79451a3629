"""The game as the player meets it, without a window: inputs become moves, effects and a view."""
