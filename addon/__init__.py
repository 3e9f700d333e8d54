"""Imports point one way: panels, operators and cli, then scene, then formats, then core."""
