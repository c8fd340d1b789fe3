"""Errors, files, paths, processes and the cache. Nothing here knows what gfsim is for."""
