"""A chart spec as plain shapes, for SVG, PNG and PDF."""
