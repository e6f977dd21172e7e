// For when the circles are not found: the user shows the four corners of the grid, and counts.
import { post } from "../api.js";
import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { ARROWS } from "./grid.js";
import { beside } from "./parts.js";

const NUDGE = 0.005;
const within = (share) => Math.min(1, Math.max(0, share));

export function cornersOn(picture, attempt, found) {
  const corners = [[0.06, 0.09], [0.94, 0.09], [0.94, 0.91], [0.06, 0.91]];
  let next = 0;

  function put(n, x, y) {
    corners[n] = [within(x), within(y)];
    Object.assign(marks[n].style, { left: `${corners[n][0] * 100}%`, top: `${corners[n][1] * 100}%` });
  }

  const marks = corners.map((corner, n) => button(String(n + 1), () => (next = n), {
    class: "corner",
    "aria-label": _("Corner {n}. Move it with the arrow keys.", { n: n + 1 }),
    onkeydown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      put(n, ...corners[n].map((share, axis) => share + ARROWS[event.key][axis] * NUDGE * (event.shiftKey ? 8 : 1)));
    },
  }));
  corners.forEach((corner, n) => put(n, ...corner));

  function onclick({ clientX, clientY, detail }) {
    if (!detail) return;  // a key on a mark, which has no place
    const box = photo.getBoundingClientRect();
    put(next, (clientX - box.left) / box.width, (clientY - box.top) / box.height);
    next = (next + 1) % corners.length;
  }

  const photo = html("img", { src: picture, alt: _("The empty board"), onclick });
  const count = () => html("input", { type: "number", min: 3, max: 26, value: 9, required: true });
  const [columns, rows] = [count(), count()];
  const use = () => columns.reportValidity() && rows.reportValidity() &&
    attempt(async () => found(await post("guide/circles", { corners, columns: columns.valueAsNumber, rows: rows.valueAsNumber })));
  return beside(html("div", { class: "view" }, photo, ...marks),
    html("p", {}, _("Tap the middle of each of the four corner circles. Where a corner has none, tap where it would be.")),
    html("label", { class: "row" }, _("Circles across"), columns),
    html("label", { class: "row" }, _("Circles down"), rows),
    html("p", {}, button(_("Use these corners"), use)));
}
