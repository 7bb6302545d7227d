"""The first response: a page as plain HTML and SVG, which shows until Dash has started."""
