"""Looking into a replay: each stage of the tracker, in a window or in files."""
