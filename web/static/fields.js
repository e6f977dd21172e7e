// Parts of forms.
import { html } from "./dom.js";

export const select = (options, value) =>
  html("select", {}, ...Object.entries(options).map(([key, title]) => html("option", { value: key, selected: key === value }, title)));

export const row = (label, field) => html("label", { class: "row" }, label, field);

export const tick = (checked) => html("input", { type: "checkbox", checked: Boolean(checked) });
