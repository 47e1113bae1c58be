"""Running a scene: playing, rewinding and measuring."""
