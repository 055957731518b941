// Numbers, dates and names as people read them.

export const whole = (number) => number.toLocaleString("en");

export const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

export function decimal(number, places = 3) {
  const text = Math.abs(number).toFixed(places);
  return number < 0 && Number(text) ? `−${text}` : text;
}

export const percent = (share) => `${(100 * share).toFixed(0)}%`;

/** A probability, which is never rounded up to a certainty. */
export const chance = (share) => (share >= 0.995 ? ">99%" : percent(share));

export function bytes(size) {
  const power = Math.min(3, Math.floor(Math.log10(size || 1) / 3));
  return `${(size / 1000 ** power).toFixed(power ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

export function moment(timestamp) {
  return new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function duration(from, to) {
  const seconds = (new Date(to) - new Date(from)) / 1000;
  return seconds < 90 ? `${seconds.toFixed(1)} s` : `${whole(Math.round(seconds / 60))} min`;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const label = (name) => capital(name.replaceAll("_", " "));

export const quoted = (text) => `“${text}”`;
