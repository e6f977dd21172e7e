import { get } from "../api.js";
import { replay } from "../replay.js";

const main = document.querySelector("main");
const match = await get(`matches/${main.dataset.match}`);
replay(main, match, await import(`../games/${match.game}.js`), (name) => `/api/matches/${match.id}/photos/${name}.jpg`);
