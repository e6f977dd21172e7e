"""The time by which the table referees."""


class TableClock:
    """Seconds since the table started, by the frames' own times. It goes on smoothly from one camera to the next."""

    def __init__(self) -> None:
        self.t = 0.0
        self._camera_ahead: float | None = None

    def follow_frame(self, frame_t: float) -> None:
        if self._camera_ahead is None:
            self._camera_ahead = frame_t - self.t
        self.t = frame_t - self._camera_ahead

    def pass_without_frames(self, seconds: float) -> None:
        self.t += seconds
        self._camera_ahead = None
