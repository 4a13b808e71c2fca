// The shapes of what `cardrules/_play_page` sends.

/**
 * @typedef {(op: string, details?: object) => Promise<any>} Ask
 * @typedef {{message: object | null, due: number | null, skippable: boolean, waiting: boolean, levelWaits: boolean, racing: boolean, saved: Saved}} Reply
 *   `due` is the seconds until the next tick. `waiting` is whether some option awaits the next game, and
 *   `levelWaits` whether a new level awaits the end of a race. `racing` is whether a race's clock is running.
 * @typedef {{label: string, steps: string[], places: string[], score: string}} Advice
 * @typedef {{moves: Advice[], legend: string, odds: Record<string, {faces: string[], share: string, all: string}>}} Hint
 * @typedef {{stops: number[], seats: string[], finished: boolean, only: number | null, assets: import("../table/types.js").Assets}} Contents
 * @typedef {{summary: string, slips: {stop: number, lines: string[], played: string[], better: string[]}[]}} Review
 */

/**
 * @typedef {object} Saved Every release reads this, so keys may only be added.
 * @property {string} [game]
 * @property {Record<string, number | boolean>} [options]
 * @property {string} [difficulty]
 * @property {boolean} [timed]
 * @property {string} [record]
 * @property {string} [name]
 * @property {string | null} [held]
 * @property {{difficulty: string, spent: number} | null} [race] The level of a timed race, and its seconds so far.
 * @property {import("../table/types.js").Unplayed | null} [unplayed]
 */

export {};
