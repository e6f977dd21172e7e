// The grown-ups' PIN: what this device may do, and the button that changes it.
export const role = async () => "grown_up";

export const unlock = async () => {};
