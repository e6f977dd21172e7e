// The die, the cards and the players.
import { html, svg } from "../dom.js";
import { _ } from "../words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function trayFor() {
  const [tray, players] = [html("div", { id: "tray" }), html("ul", { id: "players" })];
  const card = (kind) => (one) => html("span", { class: kind, "data-colour": one.colour }, one.name);

  function draw(table, match, mover) {
    const cards = [...table.cards.map(card("code")), ...table.function.map(card("code function"))];
    const empty = html("span", { class: "quiet" }, _("No cards in the tray"));
    tray.replaceChildren(...(table.die ? [die(table.die)] : []), ...(cards.length ? cards : [empty]));
    players.replaceChildren(...(match?.players ?? []).map((one) => player(one, match.setup.names[one.colour], mover)));
  }

  return { node: html("section", { class: "card" }, html("h2", {}, _("On the table")), tray, players), draw };
}

function die(face) {
  const pips = PIPS[face].map((n) => svg("circle", { cx: (n % 3) - 1, cy: Math.floor(n / 3) - 1, r: 0.36 }));
  const body = svg("rect", { x: -1.9, y: -1.9, width: 3.8, height: 3.8, rx: 0.7 });
  return svg("svg", { class: "die", viewBox: "-2.1 -2.1 4.2 4.2", role: "img", "aria-label": _("Die: {face}", { face }) }, body, ...pips);
}

function player(one, name, mover) {
  const racing = [
    one.computer && _("computer"),
    one.needs_shoot && _("has SHOOT"),
    one.tokens.length && _("{count} to collect", { count: one.tokens.length }),
    one.function.length && _("Function: {cards}", { cards: one.function.join(" → ") }),
  ];
  const facts = one.place ? [_("place {place}", one)] : one.out ? [_("out")] : racing.filter(Boolean);
  const attributes = { class: one.colour === mover ? "chip mover" : "chip", "data-colour": one.colour };
  return html("li", attributes, name ? `${name} (${one.name}) ` : `${one.name} `, html("small", {}, facts.join(", ")));
}
