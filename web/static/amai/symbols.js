// The same things as on the printed cards, as outlines in a box of 24.
export const SYMBOLS = {
  Sound: "M-9-3h4l5-5v16l-5-5h-4zM4-4q3 4 0 8M7-7q5 7 0 14",
  Graphics: "M-10 0q10-12 20 0q-10 12-20 0M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  Language: "M-9-8h18v12h-9l-5 5v-5h-4zM-5-4h10M-5 0h6",
  Robotics: "M-9 9h10M-4 9l-3-13l9-1M9-8a4 4 0 1 0 0 6",
  "Machine Learning": "M-9-4L0-8L9-4L0 0L9 4L0 8L-9 4L0 0zM0-9v2M0 7v2",
  Data: "M-7-6a7 3 0 1 0 14 0a7 3 0 1 0-14 0v12a7 3 0 0 0 14 0v-12M-7 0a7 3 0 0 0 14 0",
  Independent: "M8-8Q-1-8-5 1l4 4Q8 1 8-8M-4-2l-5 1l3 3M2 4l-1 5l-3-3M-5 5l-3 3M2-2h.1",
  "Self-learning": "M-3 5a6 6 0 1 1 6 0v3h-6zM-2 11h4M-10-7l2 1M10-7l-2 1M0-11v1",
  Legal: "M0-9v17M-5 8h10M-8-6h16M-8-6l-3 7h6zM8-6l-3 7h6z",
  Ethical: "M0 8C-14-2-6-12 0-4C6-12 14-2 0 8",
  Robust: "M0-10l8 3v7q0 7-8 10q-8-3-8-10v-7z",
  Event: "M2-10l-8 12h6l-2 8l8-12h-6z",
};
