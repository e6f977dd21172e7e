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

  function choose(state, command, title, label, options, field, { parse = String, remark = () => "" } = {}) {
    const note = html("p", { role: "status" });
    const showRemark = () => (note.textContent = remark(choice.value));
    const choice = html("select", { onchange: showRemark }, ...options);
    showRemark();
    const job = () => send(state, command, choice.value ? { [field]: parse(choice.value) } : {});
    dialog(title, () => ({ content: [html("label", { class: "field" }, label, choice), note], action: { label: title, job } }));
  }

  const asking = {
    "take-back"(state) {
      const turns = state.turns.map(({ turn, told }) => option(turn, `${turn}. ${told}`)).reverse();
      const latest = option("", state.match.over ? _("Just before the match ended") : _("The latest turn"));
      const remark = () => game.takeBackRemark?.(state) ?? "";
      choose(state, "take-back", _("Take back"), _("Play again from"), [latest, ...turns], "turn", { parse: Number, remark });
    },
    leave(state) {
      const staying = state.match.players.filter((one) => !one.place && !one.out);
      const options = staying.map(({ colour }) => option(colour, called(state, colour)));
      const warning = _("The player who is left would have nobody to shoot, so the match ends. You can undo that straight away, with Take back turns.");
      const remark = (colour) => (staying.find((one) => one.colour === colour).needed ? warning : _("They cannot come back into this match."));
      choose(state, "leave", _("Drop a player"), _("Who leaves?"), options, "player", { remark });
    },
    "missed-turn": (state) =>
      confirmed(
        _("The camera missed a turn"),
        _("Has {player} really played? If not, they would lose their turn.", { player: called(state, state.player) }),
        _("Go on from here"),
        () => send(state, "go-on"),
      ),
    "turn-again": (state) =>
      confirmed(_("Play this turn again"), _("The pieces go back to where they were before it."), _("Take back"), () =>
        send(state, "take-back", { turn: state.verdict?.turn }),
      ),
    end: (state) =>
      confirmed(_("End the match"), _("It stays in the record, as ended early."), _("End the match"), () => send(state, "end")),
    "enter-turn": (state) =>
      dialog(_("Enter a turn"), (attempt) => ({
        content: game.entry(state, attempt, (question) => post("options", question), (play) => send(state, "enter-turn", { play })),
      })),
  };
  return (command, state) => (asking[command] ? asking[command](state) : send(state, command));
}
