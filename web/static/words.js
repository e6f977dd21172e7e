// gettext for the page. The server puts the table's language into it.
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

export const _ = (text, values = {}) => (words[text] ?? text).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export const when = (time) => new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
