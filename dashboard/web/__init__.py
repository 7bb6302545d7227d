"""The Dash application and its HTTP routes."""
