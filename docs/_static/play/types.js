// The shapes of what the library sends. `cardrules/_page` makes them.

/**
 * @typedef {{verb: string, word: string, needs: number, open: boolean}} Pick
 *   What a click stands for. A step needs so many of them.
 * @typedef {{face: string, label: string, note: string, spoken: string, marked: boolean, pick: Pick | null}} Card
 * @typedef {{title: string, spotlight: [string, string] | null, slots: {place: string, card: Card | null}[]}} Group
 * @typedef {{text: string, cards: string[], opens: boolean}} Line
 * @typedef {{label: string, step: string, look: string}} Answer
 * @typedef {{prompt: string, buttons: (Answer | null)[], at: number, question: number}} Offer
 * @typedef {{seat: number, key: string, seconds: number}} Wait
 * @typedef {{seat: number, name: string, wins: number, points: number}} Standing
 * @typedef {{game: string, number: string, rewards: string, standings: Standing[]}} Match
 * @typedef {{refused: string, clause?: string}} Refusal
 * @typedef {{parts: {title: string, lines: [string, string][]}[]}} Hint
 * @typedef {{stops: number[], seats: string[], finished: boolean, only: number | null}} Contents
 * @typedef {{summary: string, slips: {stop: number, lines: string[]}[]}} Review
 * @typedef {{name: string, label: string, explanation: string, usual: number | boolean, values: number[]}} Option
 * @typedef {{name: string, title: string, credit: string, primer: string, races: boolean, options: Option[]}} Game
 * @typedef {(op: string, details?: object) => Promise<any>} Ask
 */

/**
 * @typedef {object} Row A seat, or the middle of the table.
 * @property {number | null} seat
 * @property {"theirs" | "middle" | "ours"} side
 * @property {string} name
 * @property {string[]} notes
 * @property {string} callout
 * @property {boolean} asked
 * @property {Pick | null} pick
 * @property {Group[]} groups
 * @property {{spoken: string, faces: string[]} | null} tokens
 */

/**
 * @typedef {object} Beat One picture of the table.
 * @property {string} headline
 * @property {Row[]} rows
 * @property {Record<string, string>} faces SVG, by a card's face.
 * @property {Line[]} story
 * @property {[string, string][]} movements From place to place. One that ends in a dot is a run of places.
 * @property {number} seconds For which nothing else may happen.
 * @property {Offer | null} offer
 */

/**
 * @typedef {object} Reply What has come of a move.
 * @property {Beat[]} beats
 * @property {boolean} afresh Whether the story starts again.
 * @property {number} question
 * @property {Wait[]} waits
 * @property {boolean} over
 * @property {boolean} skippable
 * @property {Match} match
 * @property {string} record
 * @property {string} [notice]
 */

/**
 * @typedef {object} Saved Every release reads this, so keys may only be added.
 * @property {string} [game]
 * @property {Record<string, number | boolean>} [options]
 * @property {string} [difficulty]
 * @property {boolean} [timed]
 * @property {string} [record]
 */

export {};
