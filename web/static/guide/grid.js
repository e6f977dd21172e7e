// A boxed board's flattened photo, with a button over each place of its grid.
import { html, svg } from "../dom.js";
import { _ } from "../words.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const circleAt = (x, y, rows) => `${String.fromCharCode(97 + x)}${rows - y}`;

export const placeOf = (circle, rows) => [circle.charCodeAt(0) - 97, rows - Number(circle.slice(1))];

// `look(circle)` gives a place's `kind`, `label`, `sign`, `colour`, and whether it is `pressed`. `lines()` gives pairs of circles.
export function gridFor({ columns, rows, picture }, look, tap, lines = () => []) {
  const places = Array.from({ length: columns * rows }, (none, n) => [n % columns, Math.floor(n / columns)]);
  const links = svg("svg", { viewBox: `-.5 -.5 ${columns} ${rows}`, "aria-hidden": "true" });
  // One stop for Tab; the arrow keys do the rest.
  const buttons = places.map(([x, y], n) => html("button", {
    type: "button",
    tabindex: n ? -1 : 0,
    "data-circle": circleAt(x, y, rows),
    onclick() {
      tap(circleAt(x, y, rows));
      draw();
    },
    onfocus: () => buttons.forEach((other, m) => (other.tabIndex = m === n ? 0 : -1)),
    onkeydown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [right, down] = ARROWS[event.key];
      if (x + right >= 0 && x + right < columns) buttons[n + right + down * columns]?.focus();
    },
  }));

  function draw() {
    for (const button of buttons) {
      const { kind, label, sign = "", colour = "", pressed = false } = look(button.dataset.circle);
      Object.assign(button, { className: kind, ariaLabel: `${button.dataset.circle}: ${label}`, ariaPressed: String(pressed) });
      Object.assign(button.dataset, { colour, sign });
    }
    links.replaceChildren(...lines().map(([a, b]) => svg("path", { d: `M${placeOf(a, rows)}L${placeOf(b, rows)}` })));
  }

  const grid = html("div", { class: "places", role: "group", "aria-label": _("Your board. Move with the arrow keys.") },
    html("img", { src: picture, alt: "" }), links, ...buttons);
  grid.style.setProperty("--columns", columns);
  grid.style.setProperty("--rows", rows);
  draw();
  return html("div", { class: "scrolls" }, grid);
}
