"""One module or folder per page. `routing.py` finds them."""
