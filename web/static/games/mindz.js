// Coder Mindz in the panel.
import { boardFor } from "../mindz/board.js";
import { debuggerFor } from "../mindz/program.js";
import { trayFor } from "../mindz/tray.js";

export { entry } from "../mindz/entry.js";

export function mount(stage) {
  const board = boardFor(stage);
  const program = debuggerFor(stage.board, board.trace);
  const tray = trayFor();
  return {
    board: board.node,
    cards: [program.node, tray.node],
    draw(state) {
      const table = state.table ?? { bots: {}, tokens: {}, cards: [], function: [], die: null };
      board.draw(table, state.match ?? {}, state.player);
      tray.draw(state.match?.dealt ?? table, state.match, state.player);
      program.draw(state.match?.program ?? null);
    },
  };
}
