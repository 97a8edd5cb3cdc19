"""Recall methods: from one state to the next."""
