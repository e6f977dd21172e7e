// The same things as on the printed cards, as outlines in a box of 24.
export const SYMBOLS = {
  Sound: "M-9-3h4l5-5v16l-5-5h-4zM4-4q3 4 0 8M7-7q5 7 0 14",
  Graphics: "M-10 0q10-12 20 0q-10 12-20 0M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  Language: "M-9-8h18v12h-9l-5 5v-5h-4zM-5-4h10M-5 0h6",
  Robotics: "M-8-4h16v12h-16zM0-4v-5M-3 1v1M3 1v1M-3 5h6",
  "Machine Learning": "M-8-6L0 0L8-6M-8 6L0 0L8 6M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  Data: "M-7-6a7 3 0 1 0 14 0a7 3 0 1 0-14 0v12a7 3 0 0 0 14 0v-12M-7 0a7 3 0 0 0 14 0",
  Independent: "M-6 10v-20M-6-9h14l-4 4l4 4h-14",
  "Self-learning": "M7 3a8 8 0 1 1-1-8M7-10v6h-6",
  Legal: "M0-9v17M-5 8h10M-8-6h16M-8-6l-3 7h6zM8-6l-3 7h6z",
  Ethical: "M0 8C-14-2-6-12 0-4C6-12 14-2 0 8",
  Robust: "M0-10l8 3v7q0 7-8 10q-8-3-8-10v-7z",
  Event: "M2-10l-8 12h6l-2 8l8-12h-6z",
};
