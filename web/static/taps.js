// The second tap of a double tap must not press whatever the first has put under the finger.
const DOUBLE_TAP = 400; // milliseconds
const SAME_SPOT = 30; // pixels

let first = null;

function isSecondTap(click) {
  if (click.detail > 1) return true;
  // Not every browser counts the taps of a finger.
  const near = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < SAME_SPOT;
  return first.byFinger && near && click.timeStamp - first.timeStamp < DOUBLE_TAP;
}

let byFinger = false;
addEventListener("pointerdown", (press) => (byFinger = press.pointerType === "touch"), true);

addEventListener(
  "click",
  (click) => {
    if (!click.detail) return; // a key, or a script
    const control = click.target.closest("a, button, [role=button]");
    if (first && control && control !== first.control && isSecondTap(click)) {
      click.preventDefault();
      click.stopPropagation();
      return;
    }
    first = { control, byFinger, clientX: click.clientX, clientY: click.clientY, timeStamp: click.timeStamp };
  },
  true,
);
