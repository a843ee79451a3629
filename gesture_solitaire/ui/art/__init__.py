"""Everything the game shows that is drawn ahead of the frame: cards, felt, icons and the font."""
