"""The game of Klondike: rules, history, solver and hints. Only the standard library is used here."""
