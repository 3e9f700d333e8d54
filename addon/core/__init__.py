"""The maths, in float64 numpy and metres. No bpy and no files."""
