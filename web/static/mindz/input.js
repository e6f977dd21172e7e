// Playing without the camera: endings are tapped on the board, and every other choice is a button.
import { button, differs, html } from "../dom.js";
import { entry } from "./entry.js";

export function inputFor(board, hands) {
  const [node, several] = [html("div"), html("div", { class: "options" })];
  let shown;

  // Each of `options` has `says`, `circle` and `choose`.
  function offerEndings(options) {
    const circles = [...new Set(options.map(({ circle }) => circle))];
    const target = (circle) => {
      const here = options.filter((one) => one.circle === circle);
      const ask = () => {
        several.replaceChildren(...here.map(({ says, choose }) => button(says, choose)));
        several.firstChild.focus();
      };
      return { circle, label: here.map(({ says }) => says).join(" "), choose: here.length > 1 ? ask : here[0].choose };
    };
    several.replaceChildren();
    board.offer(circles.map(target));
  }

  function draw(state) {
    if (!hands) return;
    const entering = state.match?.watching === false && state.offers.includes("enter-turn");
    const choices = state.match?.choices ?? [];
    if (!differs([entering && state.revision, choices], shown)) return;
    shown = [entering && state.revision, choices];
    const hadFocus = [node, board.node].some((part) => part.contains(document.activeElement));
    const options = choices.map((one) => ({ ...one, choose: () => hands.attempt(() => hands.send("act", { action: one.action })) }));
    const buttons = options.filter(({ circle }) => !circle).map(({ says, choose }) => button(says, choose, { class: "" }));
    offerEndings(options.filter(({ circle }) => circle));
    const enter = (play) => hands.send("enter-turn", { play });
    const fields = entering ? entry(state, hands.attempt, hands.ask, enter, state.match.autonomous ? null : offerEndings) : [];
    node.replaceChildren(html("p", { class: "offers" }, ...buttons), ...fields, several);
    // The keyboard keeps its place in the game.
    if (hadFocus) (node.querySelector("button") ?? board.node.querySelector(".target"))?.focus({ preventScroll: true });
  }

  return { node, draw };
}
