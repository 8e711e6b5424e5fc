// Playwright's driver loads this. Left alone, it soon sleeps half a second between two looks for what a test awaits.
const later = globalThis.setTimeout;
globalThis.setTimeout = Object.defineProperties(
  (act, delay, ...rest) => later(act, delay === 100 || delay === 500 ? 40 : delay, ...rest),
  Object.getOwnPropertyDescriptors(later),
);
