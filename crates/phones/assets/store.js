// What a phone keeps through a reload. Each enrolment has a slot, so one browser can hold several.

const LATEST = "latest slot";

let slot = new URLSearchParams(location.search).get("as") ?? "";

/** In the form of the hall's secrets. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/**
 * Without a name, it is the slot in the address, or else the one last used.
 * @param {string} [name]
 */
export function useSlot(name) {
  slot = name ?? (slot || localStorage.getItem(LATEST)) ?? "";
  history.replaceState(null, "", `?as=${encodeURIComponent(slot)}`);
  return slot;
}

/** Makes this the slot that the bare address opens. */
export const preferSlot = () => localStorage.setItem(LATEST, slot);

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export const load = (name, otherwise) =>
  JSON.parse(localStorage.getItem(`${slot} ${name}`) ?? "null") ?? otherwise;

/**
 * @param {string} name
 * @param {unknown} value
 */
export const save = (name, value) => localStorage.setItem(`${slot} ${name}`, JSON.stringify(value));

/** The whole slot, to take to a standby, whose pages have a storage of their own. */
export function pack() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${slot} `));
  const names = keys.map((key) => key.slice(slot.length + 1));
  return JSON.stringify({ slot, values: names.map((name) => [name, load(name, null)]) });
}

/** @param {string} packed */
export function unpack(packed) {
  /** @type {{slot: string, values: [string, unknown][]}} */
  const { slot: name, values } = JSON.parse(packed);
  useSlot(name);
  // Opened again from the browser's history, the address must not bring back an older state.
  if (Number(new Map(values).get("packed at")) <= load("packed at", 0)) return;
  for (const [key, value] of values) save(key, value);
}
