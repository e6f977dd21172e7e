// The "New match" dialog. A game adds its own fields.
import { post } from "./api.js";
import { dialog } from "./dialog.js";
import { html } from "./dom.js";
import { row, select, tick } from "./fields.js";
import { _ } from "./words.js";

export function newMatch(choices, game, state, show) {
  const last = state?.match?.setup;
  const which = select(choices.games, choices.game);
  const where = select({ table: _("On the table, with the camera"), screen: _("On this screen") }, game.screenOnly || last?.screen || !state?.camera ? "screen" : "table");
  const seats = Object.entries(choices.players).map(([player, title], n) => seat(choices, player, title, last, n));
  const rules = Object.entries(choices.house_rules).map(([rule, title]) => ({ rule, title, box: tick(last?.house_rules.includes(rule)) }));
  const playing = () => seats.filter(({ box }) => box.checked);
  const own = game.setupFields(choices, last, playing);

  function start() {
    const filled = (field) => Object.fromEntries(playing().map((one) => [one.player, one[field].value]).filter(([, value]) => value));
    const house_rules = rules.filter(({ box }) => box.checked).map(({ rule }) => rule);
    const setup = { house_rules, computers: filled("kind"), names: filled("name"), screen: where.value === "screen", ...own.read() };
    return post("match", setup).then(show);
  }

  function refresh() {
    for (const { box, kind, name } of seats) {
      kind.disabled = !box.checked;
      name.disabled = !box.checked || kind.value !== "";
    }
    if (game.computersNeedScreen && playing().some(({ kind }) => kind.value)) where.value = "screen";
    own.refresh();
  }

  const box = dialog(_("New match"), (attempt) => {
    which.onchange = () => {
      sessionStorage.setItem("neurotable.choosing", "yes");
      attempt(() => post("game", { name: which.value }).then(show));
    };
    const content = [
      state?.turns.length > 0 && !state.match.over && html("p", { class: "quiet" }, _("The match in play is paused. You can resume it under Matches.")),
      which.length > 1 && row(_("Game"), which),
      !game.screenOnly && row(_("Where?"), where),
      ...own.above,
      html("fieldset", {}, html("legend", {}, _("Who plays?")), ...seats.map(({ node }) => node)),
      ...own.below,
      rules.length > 0 && html("details", {}, html("summary", {}, _("House rules")), ...rules.map(({ title, box }) => html("label", { class: "rule" }, box, ` ${title}`))),
    ];
    return { content, action: { label: _("Start"), job: start } };
  });
  box.addEventListener("change", refresh);
  refresh();
}

function seat(choices, player, title, last, n) {
  const box = tick(last ? last.players.includes(player) : n < 2);
  const name = html("input", { maxlength: 40, placeholder: _("Name"), autocomplete: "off", value: last?.names[player] });
  const kind = select({ "": _("A person"), ...choices.computers }, last?.computers[player]);
  name.ariaLabel = _("Name for {player}", { player: title });
  kind.ariaLabel = _("Who plays {player}?", { player: title });
  return { player, box, name, kind, node: html("p", { class: "seat" }, html("label", { class: "chip", "data-colour": player }, box, ` ${title}`), name, kind) };
}
