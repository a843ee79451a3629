"""Each stage of the tracker, live or in a replay, in a window or in files."""
