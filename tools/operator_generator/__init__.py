"""The parts of tools/generate_operators.py. Each writer maps paths in the tree to their text."""
