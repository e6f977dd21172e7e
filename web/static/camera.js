// The camera's picture, for grown-ups. Single pictures, one after the other: a video stream would hold a thread.
import { $, sleep } from "./dom.js";
import { role, unlock } from "./lock.js";

const CAMERA_MS = 400;

export async function watchCamera(isOn) {
  const picture = $("camera");
  let allowed = (await role()) === "grown_up";
  document.addEventListener("role", ({ detail }) => (allowed = detail === "grown_up"));
  $("show-camera").onclick = () => unlock().catch(() => {});
  for (;;) {
    let live = allowed && Boolean(isOn());
    if (live && !document.hidden) {
      picture.src = `/api/camera.jpg?${Date.now()}`;
      await picture.decode().catch(() => (live = false));
    }
    picture.hidden = !live;
    $("view").hidden = !allowed;
    $("show-camera").hidden = allowed;
    await sleep(CAMERA_MS);
  }
}
