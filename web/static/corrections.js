// What a grown-up can put right. Each command names the state that was on the screen when it was chosen.
import { post } from "./api.js";
import { confirmed, dialog } from "./dialog.js";
import { html } from "./dom.js";
import { _ } from "./words.js";

const option = (value, text) => html("option", { value }, text);

const WHATEVER_THE_TURN = ["leave", "end"]; // so that a computer's moves cannot keep refusing them

export function corrections(game, called, show, latest) {
  function send(state, command, body = {}) {
    const { revision } = WHATEVER_THE_TURN.includes(command) && latest().match?.id === state.match?.id ? latest() : state;
    return post(command, { ...body, revision }).then(show);
  }

  function choose(state, command, title, label, options, field, parse = String) {
    const choice = html("select", {}, ...options);
    const job = () => send(state, command, choice.value ? { [field]: parse(choice.value) } : {});
    dialog(title, () => ({ content: [html("label", { class: "field" }, label, choice)], action: { label: title, job } }));
  }

  const asking = {
    "take-back"(state) {
      const turns = state.turns.map(({ turn, told }) => option(turn, `${turn}. ${told}`)).reverse();
      choose(state, "take-back", _("Take back"), _("Play again from"), [option("", _("The latest turn")), ...turns], "turn", Number);
    },
    leave(state) {
      const staying = state.match.players.filter((one) => !one.place && !one.out);
      const options = staying.map(({ colour }) => option(colour, called(state, colour)));
      choose(state, "leave", _("Drop a player"), _("Who leaves?"), options, "player");
    },
    end: (state) =>
      confirmed(_("End the match"), _("It stays in the record, as ended early."), _("End the match"), () => send(state, "end")),
    "enter-turn": (state) =>
      dialog(_("Enter a turn"), (attempt) => ({
        content: game.entry(state, attempt, (question) => post("options", question), (play) => send(state, "enter-turn", { play })),
      })),
  };
  return (command, state) => (asking[command] ? asking[command](state) : send(state, command));
}
