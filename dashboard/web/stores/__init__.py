"""What belongs to a visitor. Their browser keeps it, and it is validated whenever it comes back."""
