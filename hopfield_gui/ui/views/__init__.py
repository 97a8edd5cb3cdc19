"""Views that every workspace can use."""
