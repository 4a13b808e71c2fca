// Putting news together from the last one and the server's changes to it. `web/_changes.py` has the format.

/**
 * Gives new data, and leaves the old as it was.
 * @param {any} old
 * @param {any} changes
 * @returns {any}
 */
export function changed(old, changes) {
  if (Array.isArray(changes)) return changes[0];
  // A key may be a player's name, so no name must be taken for part of a prototype.
  const entries = new Map(Object.entries(old));
  for (const [key, change] of Object.entries(changes)) entries.set(key, changed(entries.get(key), change));
  if (Array.isArray(old)) return [...entries.values()];
  return Object.fromEntries([...entries].filter(([, value]) => value !== undefined));
}
