"""The Visualizer."""
