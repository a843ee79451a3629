"""A drawn hand, table and player, for the demo, the templates and the tests."""
