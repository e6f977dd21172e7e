// The match for a whole room. Nothing here can change it.
import { $ } from "../dom.js";
import { goLive } from "../live.js";

goLive(null);
$("full").hidden = !document.fullscreenEnabled;
$("full").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
