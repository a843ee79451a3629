"""The experiments behind `benchmark_shapes.py`."""
