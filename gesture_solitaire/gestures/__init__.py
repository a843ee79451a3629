"""Smoothing and mapping: a tracked hand becomes pointer events."""
