// A person's hand and choices. One device goes round, so a hand stays covered until its player asks for it.
import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { card } from "./cards.js";
import { entry } from "./entry.js";

export function handFor(hands) {
  const node = html("div", { id: "hand" });
  let [shown, holder] = [null, null];

  function fill(...parts) {
    const hadFocus = node.contains(document.activeElement) || node.dataset.focus;
    node.replaceChildren(...parts.filter(Boolean));
    node.dataset.focus = hadFocus && !node.querySelector("button") ? "waiting" : "";
    if (hadFocus) node.querySelector("button")?.focus({ preventScroll: true });
  }

  async function uncover(actor, { columns, setup }) {
    const asked = shown;
    const { says, hand, options } = await hands.ask({});
    if (asked !== shown) return;
    holder = actor;
    const choice = ({ says: label, action, group }) => {
      const choose = () => hands.attempt(() => hands.send("act", { action }));
      const person = ["youngest", "partner"].includes(group) && setup.names[action.choice[1]];
      const look = { class: ["discard", "trade", "cancel"].includes(group) ? "plain" : "", "data-group": group };
      if (group !== "column") return button(person ? `${person} (${label})` : label, choose, look);
      const cards = [...columns[action.choice[1]]].reverse();
      const name = `${label}: ${cards.map((one) => one.name).join(", ")}`;
      const pile = cards.map((one) => card(one, { small: true, tag: "span" }));
      return html("button", { type: "button", class: "column", onclick: choose, "aria-label": name }, Number(action.choice[1]) + 1, ...pile);
    };
    const cards = hand.length > 0 && html("ol", { class: "hand", "aria-label": _("Your hand") }, ...hand.map((one) => card(one)));
    fill(cards, says && html("p", {}, says), html("p", { class: "offers" }, ...options.map(choice)));
  }

  function draw(state) {
    const { match } = state;
    const now = `${state.revision} ${state.offers}`;
    if (!hands || now === shown) return;
    shown = now;
    if (match?.watching === false && state.offers.includes("enter-turn")) {
      return fill(...entry(state, hands.attempt, hands.ask, (play) => hands.send("enter-turn", { play })));
    }
    const actor = match?.players.find((one) => one.colour === match.actor);
    const key = `${match?.id} ${actor?.colour}`;
    const kept = actor?.computer && holder === `${match.id} ${state.player}`; // a computer answers within the holder's turn
    if (key !== holder && !kept && match?.players.filter((one) => !one.computer).length > 1) holder = null;
    if (!state.offers.includes("act")) return fill();
    if (key === holder) return hands.attempt(() => uncover(key, match));
    const name = actor && (match.setup.names[actor.colour] ?? actor.name);
    fill(html("p", { class: "offers" }, button(actor ? _("I am {name}: show my cards", { name }) : _("Choose"), () => hands.attempt(() => uncover(key, match)), { class: "", id: "uncover" })));
  }

  return { node, draw };
}
