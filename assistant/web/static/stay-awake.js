// Keeps the screen from sleeping. Plain HTTP has no wake lock, so there a tip says what to do instead.
export function stayAwake() {
  if (navigator.wakeLock) {
    const ask = () => document.hidden || navigator.wakeLock.request("screen").catch(() => {});
    document.addEventListener("visibilitychange", ask);
    ask();
  }
}
