"""The hand for other programs. The package exports these names, and docs/library.md describes them."""
