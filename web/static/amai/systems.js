// Each player's AI system, as far as it is built.
import { differs, html } from "../dom.js";
import { _ } from "../words.js";
import { card, face } from "./cards.js";

export function systemsFor() {
  const node = html("div", { class: "systems" });
  let shown = null;

  function draw(match, mover) {
    if (!differs([match?.players, mover], shown)) return;
    shown = [match?.players, mover];
    const empty = html("p", { class: "quiet" }, _("The players' AI systems will grow here."));
    node.replaceChildren(...(match?.players.map((one) => system(one, match.setup.names[one.colour], mover)) ?? [empty]));
  }

  return { node, draw };
}

function system(one, name, mover) {
  const facts = [
    one.computer && _("computer"),
    one.held != null && _("In hand: {count}", { count: one.held }),
    one.system && (one.place ? _("Complete!") : _("To go: {count}", { count: one.to_go })),
  ];
  const head = html("h2", {}, face(one.colour), name ? `${name} (${one.name})` : one.name, html("small", {}, facts.filter(Boolean).map((fact) => fact.replaceAll(" ", "\u00a0")).join(" · ")));
  const about = one.system ? [html("strong", {}, one.system.title), " ", html("span", { class: "idea" }, one.system.idea)] : [_("No AI system has been shown yet.")];
  const attributes = { class: one.colour === mover ? "system mover" : "system", "data-colour": one.colour };
  return html("section", attributes, head, html("p", {}, ...about), ...(one.lanes ?? []).map(lane));
}

function lane(cards) {
  const placed = (one) => card(one, { small: true, look: one.laid ? "" : "to-come", remark: one.laid ? _("is laid") : _("is still needed") });
  const title = cards[0].back === "blue" ? cards[0].name : _("Conditions");
  return html("div", { class: "lane" }, html("span", { "aria-hidden": "true" }, title), html("ol", {}, ...cards.map(placed)));
}
