// The shapes of what a room sends. `rooms/_stage_news.py`, `_frames.py`, `_controls.py` and `_party_news.py` make them.

/**
 * @typedef {{face: string, word: string, note?: string, marked?: boolean}} Card
 * @typedef {{text: string, cards: string[], clause: string | null, opens: boolean, minor: boolean}} Line
 * @typedef {{verb: string, word: string, needs: number, open: boolean}} Pick
 *   What a press on a place stands for. A step needs so many of them.
 * @typedef {{label: string, step: string, look: string}} Answer
 * @typedef {{step: string, label: string, waits: boolean}} Move One that `waits` is for a race that has stopped.
 * @typedef {{seat: number | null, name: string, wins: number, points: number}} Standing
 * @typedef {{lines: string[], ranks: number[], rewards: string}} Result
 * @typedef {{name: string | null, bot: boolean, present: boolean, away: boolean, ready: boolean}} Sitter
 * @typedef {{error: string, clause: string | null, step?: string, late?: boolean, early?: boolean}} Refusal
 * @typedef {{name: string, label: string, explanation: string, usual: number | boolean, values: number[]}} Option
 * @typedef {{name: string, title: string, credit: string, primer: string, races: string | null, options: Option[]}} Game
 */

/**
 * @typedef {object} Group A run of places.
 * @property {string} title
 * @property {string[]} places
 * @property {(Card | null)[]} cards
 * @property {string[]} labels
 * @property {number} inUse How many need space on the table.
 * @property {[string, string] | null} spotlight
 */

/**
 * @typedef {object} Row A seat, or the middle of the table.
 * @property {number | null} seat
 * @property {"theirs" | "middle" | "ours"} side
 * @property {string} name
 * @property {string[]} notes
 * @property {string} callout
 * @property {boolean} asked
 * @property {Group[]} groups
 * @property {{spoken: string, faces: string[]} | null} tokens
 */

/**
 * @typedef {object} Frame One picture of the table.
 * @property {number} moment
 * @property {string} headline
 * @property {Row[]} rows
 * @property {Line[]} story
 * @property {[string, string][]} movements From place to place. One that ends in a dot is a run of places.
 * @property {Record<string, string>} tags By place.
 * @property {number} seconds For which it should stay.
 * @property {boolean} steady Whether every place must stay where it is.
 */

/**
 * @typedef {object} Assets What stays the same all through a game.
 * @property {string} game
 * @property {string} title
 * @property {string} credit
 * @property {string} primer
 * @property {{name: string, meaning: string, clause: string}[]} terms
 * @property {Record<string, string>} refusals By clause.
 * @property {Record<string, string>} cards SVG, by face.
 * @property {Record<string, string>} tokens The same, small.
 */

/**
 * @typedef {object} Controls What may be pressed now.
 * @property {boolean} race
 * @property {boolean} cutsIn Whether this question has stopped a race.
 * @property {Record<string, Pick>} picks By place.
 * @property {(Answer | null)[]} buttons Left and right.
 * @property {Record<string, Move>} moves By the verb and the sorted words of their picks.
 */

/**
 * @typedef {object} Stage
 * @property {number} at
 * @property {number} question
 * @property {number | null} you
 * @property {string} number
 * @property {string} prompt
 * @property {string | null} clause The one that puts the question.
 * @property {number | null} seconds Allowed for it.
 * @property {Controls} controls
 * @property {Frame[]} beats The frames to play out.
 * @property {{moment: number, step: string}[]} played Our own steps among them.
 * @property {Standing[]} standings
 * @property {Result | null} result
 * @property {Assets} [assets] When we start afresh.
 * @property {Line[]} [story] Likewise.
 * @property {string} [notice]
 * @property {{moves: string | null, lastGame: {moment: number, text: string} | null}} [missed] For a player who may have been away.
 */

/**
 * @typedef {object} Party
 * @property {string} title
 * @property {string} primer
 * @property {string[]} options
 * @property {number} seats
 * @property {{name: string, present: boolean, seated: boolean, awaited: boolean, notice: number | null}[]} guests
 *   Those who want a seat. One who has `notice` loses it unless they act within so many seconds of that.
 * @property {Record<string, number>} notices By name, the seconds that are left of each.
 * @property {string[]} names Of all who have been here.
 * @property {{number: number, name: string, allowed: boolean}[]} claims Requests to go on as one of them.
 * @property {number | null} claim The number of ours.
 * @property {number[]} allows Those that we may allow.
 * @property {number[]} denies Those that we may refuse.
 * @property {boolean} lasting Whether one group after another has this table.
 * @property {number | null} free If no player is here, the seconds until they lose the table.
 * @property {string | null} you
 * @property {boolean} sits
 * @property {boolean} deserted Whether we may clear the last group's match away.
 * @property {string[]} next Who would play in the next game.
 * @property {string | null} leader
 * @property {string[]} removes Whom we may remove.
 * @property {boolean} earlier Whether we played here before the present group.
 * @property {boolean} starts Whether it is for us to begin the game.
 */

/**
 * @typedef {{stage: Stage, held: string | null, left: number | null, paused: boolean, seats: Sitter[], party?: Party}} News
 * @typedef {{send: (message: object) => boolean, close: () => void}} Link `send` is false if it could not.
 * @typedef {{label: string, meaning: string, action: () => void, look?: string, open?: boolean, once?: boolean}} Choice
 * @typedef {{presses: import("./presses.js").Press[], chosen: {place: string, pick: Pick}[], question: number}} Unplayed
 * @typedef {import("./words.js").Say} Say
 */

/**
 * @typedef {object} Extras What a page that keeps its own room adds to the table.
 * @property {HTMLElement[]} [tools] For the top bar.
 * @property {(news: News) => Choice | null} [aside] For the right-hand button, while it is free.
 * @property {{load: () => Unplayed | null, save: (unplayed: Unplayed | null) => void}} [unplayed] Where presses outlast the element.
 * @property {(covered: boolean) => void} [onCover] Something lies over the cards, or no longer does.
 */

export {};
