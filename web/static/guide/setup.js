// What the steps share: the table's settings, what its game offers, and the choices that are not settings yet.
import { get, post } from "../api.js";
import { $ } from "../dom.js";
import { role, unlock } from "../lock.js";

export const LANGUAGES = Object.entries(JSON.parse($("languages").textContent));

const LETTER_COUNTRIES = ["US", "CA", "MX", "CL", "CO", "CR", "DO", "GT", "NI", "PA", "PH", "PR", "SV", "VE"];
const usualPaper = () => (LETTER_COUNTRIES.includes(navigator.language.split("-").at(-1)) ? "letter" : "a4");

export const setup = {
  settings: null,
  offer: null,
  // A boxed board becomes the table's own only once it has been learnt.
  get board() { return sessionStorage.board ?? this.settings?.table.board ?? "printed"; },
  get teaching() { return (this.offer?.boxed ?? true) && this.board === "boxed" && sessionStorage.keep !== "yes"; },
  get paper() { return sessionStorage.paper ?? usualPaper(); },
  async load() {
    if ((await role()) !== "grown_up") await unlock();
    this.settings = await get("settings");
    this.offer = await get(`guide?board=${this.board}&paper=${this.paper}`);
  },
  // Only when it differs: naming a board pauses the match.
  async change(section, key, value) {
    if (this.settings?.[section][key] !== value) this.settings = await post("settings", { [section]: { [key]: value } });
  },
};

export async function finish() {
  await setup.change("table", "guided", true);
  sessionStorage.removeItem("board");
  sessionStorage.removeItem("keep");
  location.assign("/");
}
