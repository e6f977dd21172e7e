"""The referees that watch the mat."""
