// The cards and the players' shapes. Each kind has a symbol of its own, so colour is never the only clue.
import { html, svg } from "../dom.js";
import { SYMBOLS } from "./symbols.js";

const SHAPES = {
  red: "M-9-12h18q3 0 3 3v18q0 3-3 3h-18q-3 0-3-3v-18q0-3 3-3",
  green: "M-12.5 12V0a12.5 12.5 0 0 1 25 0v12z",
  turquoise: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
  purple: "M-7.5-12.5h15L14.5 0l-7 12.5h-15L-14.5 0z",
  yellow: "M0-15L15 12H-15z",
};
const CONDITIONS = ["Legal", "Ethical", "Robust"];

export function face(colour) {
  if (!colour) return html("img", { src: "/static/icon.svg", alt: "" });
  const eyes = [-4, 4].map((cx) => svg("circle", { cx, cy: 0, r: 1.6 }));
  const parts = [svg("path", { class: "head", d: SHAPES[colour] }), ...eyes, svg("path", { class: "mouth", d: "M-4 5q4 4 8 0" })];
  return svg("svg", { class: "face", viewBox: "-16 -16 32 30", "data-colour": colour, "aria-hidden": "true" }, ...parts);
}

const sort = ({ kind, back }) =>
  !kind ? `back ${back}` : kind === "Event" ? "event" : back === "blue" ? "specialisation" : CONDITIONS.includes(kind) ? "condition" : "feature";

// A `small` card shows only its symbol, and `remark` is for those who cannot see it.
export function card(one, { small = false, look = "", remark = "", tag = "li" } = {}) {
  const symbol = one.kind && svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, svg("path", { d: SYMBOLS[one.kind] }));
  const name = html("span", { class: small || !one.kind ? "unseen" : "" }, one.name);
  const attributes = { class: `playing-card ${sort(one)} ${small ? "small" : ""} ${look}`, title: one.name, "data-kind": one.kind };
  return html(tag, attributes, symbol, name, remark && html("span", { class: "unseen" }, ` ${remark}`));
}
