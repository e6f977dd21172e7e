// Coder Mindz in the panel.
import { button } from "../dom.js";
import { boardFor } from "../mindz/board.js";
import { inputFor } from "../mindz/input.js";
import { debuggerFor } from "../mindz/program.js";
import { trayFor } from "../mindz/tray.js";
import { _ } from "../words.js";

export { entry } from "../mindz/entry.js";
export { face } from "../mindz/pieces.js";
export { rematch, setupFields } from "../mindz/setup.js";

// Without `hands`, the match can only be watched.
export function mount(stage, hands) {
  const board = boardFor(stage);
  const program = debuggerFor(stage.board, board.trace);
  const tray = trayFor();
  const input = inputFor(board, hands);
  return {
    board: board.node,
    cards: [program.node, tray.node],
    tools: [button(_("Turn the board"), board.turn)],
    input: input.node,
    draw(state) {
      const table = state.table ?? { bots: {}, tokens: {}, cards: [], function: [], die: null };
      board.draw(table, state.match ?? {}, state.player, state.verdict, state.paints);
      board.light(state.strip ?? {});
      tray.draw(state.match?.dealt ?? table, state.match, state.player, state.paints);
      program.draw(state.match?.program ?? null);
      input.draw(state);
    },
  };
}
