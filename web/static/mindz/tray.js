// The die, the cards and the players.
import { differs, html, svg } from "../dom.js";
import { _ } from "../words.js";
import { face } from "./pieces.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function trayFor() {
  const [tray, players] = [html("div", { id: "tray" }), html("ul", { id: "players" })];
  let shown;

  // The cards, as the program that they form.
  function listing({ cards, function: kept }) {
    const line = (kind) => (card) => {
      const sign = html("b", { "aria-hidden": "true" }, card.sign);
      return html("li", { class: kind, "data-colour": card.colour }, sign, html("span", { class: "code" }, card.name), html("code", {}, card.code));
    };
    const head = kept.length ? [html("li", {}, html("code", {}, "def my_function():"))] : [];
    return html("ol", { class: "listing" }, ...head, ...kept.map(line("function")), ...cards.map(line("")));
  }

  function draw(table, match, mover, paints = {}) {
    players.replaceChildren(...(match?.players ?? []).map((one) => player(one, match.setup.names[one.colour], mover, paints[one.colour])));
    const lying = [table.cards, table.function, table.die, table.unread_die];
    if (!differs(lying, shown)) return;
    shown = lying;
    const cards = table.cards.length + table.function.length ? listing(table) : html("span", { class: "quiet" }, _("No cards in the tray"));
    tray.replaceChildren(...(table.die || table.unread_die ? [die(table.die)] : []), cards);
  }

  return { node: html("section", { class: "card" }, html("h2", {}, _("On the table")), tray, players), draw };
}

// Without a `count`, it is a die that cannot be read.
function die(count) {
  const pip = (n) => svg("circle", { cx: (n % 3) - 1, cy: Math.floor(n / 3) - 1, r: 0.36 });
  const marks = count ? PIPS[count].map(pip) : [svg("text", { y: 1.1 }, "?")];
  const label = count ? _("Die: {face}", { face: count }) : _("A die that I cannot read");
  const body = svg("rect", { x: -1.9, y: -1.9, width: 3.8, height: 3.8, rx: 0.7 });
  return svg("svg", { class: "die", viewBox: "-2.1 -2.1 4.2 4.2", role: "img", "aria-label": label }, body, ...marks);
}

function player(one, name, mover, paint) {
  const racing = [
    one.computer && _("computer"),
    one.needs_shoot && _("has SHOOT"),
    one.tokens.length && _("{count} to collect", { count: one.tokens.length }),
    one.function.length && _("Function: {cards}", { cards: one.function.join(" → ") }),
  ];
  const facts = one.place ? [_("place {place}", one)] : one.out ? [_("out")] : racing.filter(Boolean);
  const attributes = { class: one.colour === mover ? "chip mover" : "chip", "data-colour": one.colour, "data-paint": paint };
  return html("li", attributes, face(one.colour, paint), name ? `${name} (${one.name}) ` : `${one.name} `, html("small", {}, facts.join(", ")));
}
