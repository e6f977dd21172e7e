// A first turn of Coder Mindz.
import { differs } from "../dom.js";
import { _ } from "../words.js";

export const safe = _("The Bot is on a SAFE circle.");

export const steps = [_("Roll the die on its pad."), _("Lay that many of your cards in the tray."), _("Move your Bot as the cards say."),
  _("Take your cards out of the tray.")];

export function follower() {
  let bots;
  let laid = false;
  return (state) => {
    if (!laid) bots = state.table?.bots;
    laid ||= Boolean(state.table?.cards?.length);
    return [Boolean(state.table?.die) || laid, laid, laid && differs(bots, state.table?.bots)];
  };
}
