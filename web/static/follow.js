// Keeps a page up to date with the table.
import { get } from "./api.js";

export async function follow(show, connected = () => {}) {
  for (;;) {
    const state = await get("state").catch(() => null);
    connected(state !== null);
    if (state) show(state);
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
}
