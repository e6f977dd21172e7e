"""The referees: at the camera, and on the screen."""
