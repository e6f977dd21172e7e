// A first turn of amai!.
import { _ } from "../words.js";

export const safe = _("A Condition protects you from an Event.");

export const steps = [_("Lay everyone's sheets on the bench, side by side in the order you sit. Then take them away."),
  _("One at a time, show your sheet and your AI system on the bench."),
  _("Lay your sheet and collect. Then lay what you build and discard."), _("Lift your sheet, and take the cards home.")];

export function follower() {
  let laid = false;
  return ({ match, table }) => {
    const begun = Boolean(match) && !match.over;
    const shown = begun && match.players.every(({ system }) => system);
    laid ||= shown && Boolean(table?.cards?.length);
    return [begun, shown, laid];
  };
}
