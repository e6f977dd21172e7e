// The cards in the middle: the columns of a match on the screen, or what lies on the bench.
import { differs, html } from "../dom.js";
import { _ } from "../words.js";
import { card } from "./cards.js";

export function benchFor() {
  const node = html("section", { id: "bench", class: "card" });
  let shown = null;

  function draw({ match, table }) {
    const now = [match?.columns, table?.cards, match?.watching];
    if (!differs(now, shown)) return;
    shown = now;
    node.hidden = match?.watching === false && !match.columns;
    node.replaceChildren(...(match?.columns ? columns(match.columns) : lying(table?.cards ?? [])));
  }

  return { node, draw };
}

// The card that is taken first is at the top.
function columns(all) {
  const column = (cards, n) =>
    html("div", {}, html("b", {}, n + 1), html("ol", { "aria-label": _("Column {number}", { number: n + 1 }) }, ...[...cards].reverse().map((one) => card(one, { small: true }))));
  return [html("h2", {}, _("Columns")), html("div", { class: "columns-of-cards" }, ...all.map(column))];
}

function lying(cards) {
  const titles = { event: _("Event"), lost: _("Lost"), discards: _("Discards"), conditions: _("Conditions") };
  const groups = {};
  for (const one of cards) (groups[titles[one.place] ?? one.lane ?? _("Build")] ??= []).push(one);
  const rows = Object.entries(groups).map(([title, here]) => html("div", { class: "lane" }, html("span", {}, title), html("ol", { class: "hand" }, ...here.map((one) => card(one)))));
  return [html("h2", {}, _("On the bench")), ...(rows.length ? rows : [html("p", { class: "quiet" }, _("No cards"))])];
}
