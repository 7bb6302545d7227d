"""Files in, points and problems out. `loader.py` is the way in."""
