"""The patches: which, how they meet, and their meshes."""
