// Entering a turn by hand: first the cards, then one of the endings that they allow.
import { button, html } from "../dom.js";
import { _ } from "../words.js";

// With `onBoard`, the endings are offered there and not listed.
export function entry({ match, player: mover }, attempt, ask, enter, onBoard) {
  const racing = match.players.filter((one) => !one.place && !one.out && (match.autonomous || one.colour === mover));
  const who = html("select", { onchange: () => update() }, ...racing.map((one) => html("option", { value: one.colour }, one.name)));
  const [offered, chosen, endings] = ["offers", "offers", "options"].map((kind) => html("div", { class: kind }));
  const prompt = html("p", { role: "status" });
  const offer = onBoard ?? ((options) => endings.replaceChildren(...options.map(({ says, choose }) => button(says, choose))));
  let [cards, three, asked] = [[], [], 0];

  const wantsFunction = () => cards.some(({ kind }) => kind === "FUNC") && !racing[0].function.length && three.length < 3;

  function update() {
    const kinds = match.kinds.filter(({ basic }) => basic || !wantsFunction());
    for (const one of offered.children) one.disabled = !kinds.some(({ kind }) => kind === one.value);
    prompt.textContent = wantsFunction() ? _("Now tap the Function's three cards, in order.") : _("Tap the cards that were drawn, then how the turn ended.");
    chosen.replaceChildren(...[...cards, ...three].map((card, n) => button(`${card.name} ✕`, () => remove(n), { class: "" })));
    offer([]);
    const mine = ++asked;
    if (!cards.length || wantsFunction()) return;
    const question = { player: who.value, cards: cards.map(({ kind }) => kind), function: three.map(({ kind }) => kind) };
    const choosable = (option) => ({ ...option, choose: () => attempt(() => enter(option.play)) });
    attempt(() => ask(question).then(({ options }) => mine === asked && offer(options.map(choosable))), { stay: true });
  }

  function remove(n) {
    if (n < cards.length) cards.splice(n, 1);
    else three.splice(n - cards.length, 1);
    if (!cards.some(({ kind }) => kind === "FUNC")) three = [];
    update();
  }

  function add(card) {
    (wantsFunction() ? three : cards).push(card);
    update();
  }

  offered.append(...match.kinds.map((card) => button(card.name, () => add(card), { value: card.kind })));
  update();
  return [html("label", { class: "row", hidden: racing.length < 2 }, _("Player"), who), prompt, offered, chosen, endings];
}
