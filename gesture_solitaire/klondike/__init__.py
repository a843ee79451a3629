"""The game of Klondike: rules, history, solver and hints."""
