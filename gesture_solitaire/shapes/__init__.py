"""Describing and recognising silhouettes. Nothing here knows of hands."""
