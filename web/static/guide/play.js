// The last steps, with the pieces on the table: the Bots, the lamps and the sound, and a first turn.
import { get, post } from "../api.js";
import { button, html, say } from "../dom.js";
import { soundFor } from "../sound.js";
import { _ } from "../words.js";
import { beside } from "./parts.js";
import { finish, setup } from "./setup.js";

const lampsFor = (safe) => [["OK", _("The turn is right.")], ["SAFE", safe],
  ["BLOCKED", _("Something must be put right.")], ["WAIT", _("The table cannot see what it needs.")]];
const TEST_TUNE = [[523, 0.15], [659, 0.15], [784, 0.3]];

async function drawnTable() {
  const choices = await get("choices");
  return (await import(`../games/${choices.game}.js`)).mount(choices);
}

// Each game has a module with its `safe` lamp's meaning, the `steps` of a first turn, and `follower()`,
// which gives a function from a state to the steps that are done. The last is done when the turn is played.
const firstTurn = async () => import(`./turn-${(await get("choices")).game}.js`);

function check(label, colour) {
  const status = html("span", { class: "unseen" });
  const node = html("li", { "data-colour": colour }, label, status);
  return {
    node,
    tick(done) {
      node.classList.toggle("done", done);
      say(status, done ? ` ${_("Done.")}` : "");
    },
  };
}

export const botsStep = {
  id: "bots",
  title: _("Meet the Bots"),
  lead: _("Stand a Bot on each player's START. Any pawns will do, as long as no two look alike. The table learns how they look."),
  applies: () => !setup.offer || Boolean(setup.offer.bots),
  async open({ attempt }) {
    const table = await drawnTable();
    const checks = Object.entries(setup.offer.bots ?? {}).map(([colour, name]) => [colour, check(name, colour)]);
    const doubt = html("p", { class: "speech", role: "status", hidden: true });
    const pause = html("p", { hidden: true }, button(_("Pause the match, so that the table can learn"), () => attempt(() => post("pause"))));
    return {
      content: [beside(html("div", { class: "drawn" }, table.board),
        html("ul", { class: "checks", "aria-live": "polite" }, ...checks.map(([, { node }]) => node)),
        doubt, pause, html("p", { class: "quiet" }, _("Two Bots are enough to play.")))],
      show(state) {
        table.draw(state);
        for (const [colour, { tick }] of checks) tick(Boolean(state.table?.bots[colour]));
        say(doubt, state.doubt);
        pause.hidden = !state.offers.includes("pause");
      },
    };
  },
};

export const lampsStep = {
  id: "lamps",
  title: _("Lamps and sound"),
  lead: _("The lamps light one after the other, here and on your table. A table without lamps plays just as well."),
  async open({ attempt }) {
    const lamps = lampsFor((await firstTurn()).safe).map(([name, meaning]) => html("li", { "data-lamp": name }, html("strong", {}, name), html("small", {}, meaning)));
    const lit = html("p", { class: "unseen", role: "status" });
    const toggle = button(_("Sound on this device"), null, { class: "plain switch" });
    const play = soundFor(toggle);
    let tries = 0;
    function sound() {
      if (toggle.ariaPressed !== "true") toggle.click();
      play({ number: ++tries, tune: TEST_TUNE, text: _("Hello! I am your referee.") });
    }
    return {
      content: [html("ul", { class: "bulbs" }, ...lamps), lit, html("p", { class: "tries" },
        button(_("Test the lamps"), () => attempt(() => post("guide/lamps"))), button(_("Test the sound"), sound), toggle)],
      show(state) {
        for (const lamp of lamps) lamp.classList.toggle("on", state.lamps.includes(lamp.dataset.lamp));
        say(lit, state.lamps.join(", "));
      },
    };
  },
};

export const turnStep = {
  id: "turn",
  title: _("Play your first turn"),
  lead: _("There is no button to press: the table starts the match by itself."),
  label: _("Go to the table"),
  async open({ run }) {
    const [table, before, { steps, follower }] = await Promise.all([drawnTable(), get("state"), firstTurn()]);
    const checks = steps.map((label) => check(label));
    const says = html("p", { class: "speech", role: "status" });
    const played = (state) => state.turns.length > (state.match?.id === before.match?.id ? before.turns.length : 0);
    const progress = follower();
    let over = false;
    return {
      content: [says, beside(html("div", { class: "drawn" }, table.board), html("ol", { class: "checks" }, ...checks.map(({ node }) => node)))],
      show(state) {
        table.draw(state);
        say(says, state.doubt ?? state.says);
        [...progress(state), played(state)].forEach((done, n) => checks[n].tick(done));
        if (played(state) && !over) {
          over = true;
          run(finish);
        }
      },
    };
  },
};
