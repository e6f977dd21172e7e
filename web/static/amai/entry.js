// Entering a turn by hand, one card after the other. The table offers only what is legal.
import { button, html } from "../dom.js";
import { _ } from "../words.js";

export function entry(state, attempt, ask, enter) {
  const titles = { player: _("Player"), lose: _("Lost"), lay: _("Build"), discard: _("Discards"), event: _("Event") };
  const [summary, groups] = [html("p", { role: "status" }), html("div")];
  const drafts = [{}];

  async function update() {
    const draft = drafts.at(-1);
    const { says, play, whole, options } = await ask(draft);
    if (draft !== drafts.at(-1)) return;
    const go = (change) => () => {
      change();
      attempt(update, { stay: true });
    };
    const group = ([name, title]) => {
      const buttons = options.filter((one) => one.group === name).map((one) => button(one.says, go(() => drafts.push(one.play))));
      const open = !["discard", "event"].includes(name) || options.every((one) => one.group === name);
      return buttons.length ? [html("details", { open }, html("summary", {}, title), html("p", { class: "offers" }, ...buttons))] : [];
    };
    const afresh = options.filter((one) => one.group === "afresh").map((one) => button(one.says, go(() => drafts.push(one.play))));
    const ends = [...afresh, drafts.length > 1 && button(_("Back"), go(() => drafts.pop())), whole && button(_("Enter this turn"), () => attempt(() => enter(play)), { class: "" })];
    const hadFocus = groups.contains(document.activeElement);
    summary.textContent = says;
    groups.replaceChildren(...Object.entries(titles).flatMap(group), html("p", { class: "offers" }, ...ends));
    if (hadFocus) groups.querySelector("summary, button").focus();
  }

  attempt(update, { stay: true });
  return [summary, groups];
}
