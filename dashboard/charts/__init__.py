"""What a chart shows, and the two ways to draw it."""
