// The page's one audio context. Browsers keep it asleep until the first click or key.

// Made now: on a busy machine that takes a second, which would hold up the first press.
const context = new AudioContext();
// Nobody clicks in a kiosk. Its browser is told to allow sound, and its link says so.
let isAllowed = new URLSearchParams(location.search).has("kiosk");

/** The context, or null while the browser allows no sound. */
export const audio = () => (isAllowed ? context : null);

export function whenAudioIsAllowed(callback) {
  const wake = () => {
    if (navigator.userActivation?.isActive === false) return;
    const first = !isAllowed;
    // Without this, an iPhone's silent switch mutes the page.
    if (first && navigator.audioSession) navigator.audioSession.type = "playback";
    isAllowed = true;
    context.resume();
    if (first) callback?.();
  };
  for (const name of ["click", "keydown", "pointerup"]) addEventListener(name, wake);
  // A call or a locked screen suspends it.
  document.addEventListener("visibilitychange", () => {
    if (isAllowed && !document.hidden) context.resume().catch(() => {});
  });
}
