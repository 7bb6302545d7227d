"""Every system on every model."""
