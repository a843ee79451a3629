"""Scores the tracker against videos whose frames have been labelled."""
