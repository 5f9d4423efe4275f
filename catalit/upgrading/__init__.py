"""Bringing a workspace that an older catalit made up to date."""
