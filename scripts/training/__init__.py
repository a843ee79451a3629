"""The parts of `train_finder.py`: its data, its network and its losses."""
