// The shapes of what the server sends. views.py, form.py and coaching.py make them.

/**
 * @typedef {object} Ghost a tile as it would lie
 * @property {number} board
 * @property {string} picture the id of its drawing
 * @property {[number, number, number, number]} box x, y, width and height
 * @property {[number, number]} middle
 * @property {string} way ghosts are shown for one way round at a time
 *
 * @typedef {object} Move
 * @property {number} id
 * @property {string} name
 * @property {number} points what it adds to the score at once
 * @property {number} gain the same, signed so that more is better
 * @property {number | null} row the row, and the slots in it, of the tile to pick
 * @property {number[]} slots
 * @property {boolean} hasButton
 * @property {Ghost | null} ghost
 * @property {[string, boolean] | null} [question] about the tile that it draws, and whether that may be unseen
 *
 * @typedef {{tiles: {name: string, html: string}[], pictures: string}} Palette
 *
 * @typedef {object} Entry what the page needs while a real game is entered
 * @property {Palette} palette
 * @property {string[]} playable the unseen tiles that the player to move may be about to play
 * @property {boolean} isHolding
 * @property {string[][]} hands
 * @property {number | null} leader
 *
 * @typedef {object} View
 * @property {string} id
 * @property {number} revision
 * @property {string} title
 * @property {string[]} rules
 * @property {string} legend
 * @property {string[]} who
 * @property {number} mover
 * @property {number} turn the turns played, in the position shown
 * @property {number} turns and in the whole game
 * @property {string} turnItems HTML, as are the next two
 * @property {string} latest
 * @property {string} tabletop
 * @property {Move[]} moves
 * @property {"move" | "computer" | "handover" | "next-hand" | "tiles-left" | "deal" | "nothing"} awaits
 * @property {string} headline
 * @property {boolean} canUndo
 * @property {boolean} canHint
 * @property {boolean} canReview
 * @property {string[]} downloads
 * @property {string[][]} scoreParts
 * @property {string} seed
 * @property {Entry | null} entry
 *
 * @typedef {{tabletop: string, note: string}} Answer the better move, drawn beside the move made
 * @typedef {{verdict: string, answer: Answer}} Objection
 *
 * @typedef {object} Hint
 * @property {string} tabletop
 * @property {{id: number, name: string, figure: string, margin: string, outlook: string}[]} moves
 * @property {string} remarks
 * @property {boolean} isFinal
 *
 * @typedef {{turn: number, seat: number, title: string, size: number, isWorst: boolean, text: string}} Mistake
 * @typedef {{totals: string[], chart: string, turnItems: string, mistakes: Mistake[]}} Review
 *
 * @typedef {{name: string, label: string, meaning: string, accepts: string, choices: [string, string][]}} Field
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} caveat
 * @property {string[]} customRules
 * @property {Record<string, Record<string, string>>} presets
 * @property {Field[]} fields
 * @property {{name: string, label: string}[]} players
 *
 * @typedef {{game: string, preset: string, settings: Record<string, string>, seats: number}} RulesChoice
 * @typedef {{player: string | null, name: string}} SeatChoice
 * @typedef {{kind: "play", rules: RulesChoice, seats: SeatChoice[], seed: string, draws_for_seats: boolean}} NewGame
 * @typedef {{id: string, changed: string, title: string, names: string[], scores: string[], status: string, is_over: boolean}} SavedGame
 * @typedef {{games: Game[], firstChoice: NewGame, startsAtOnce: string | null, saved: SavedGame[]}} Offer
 * @typedef {{byPlayer: Record<string, string>, method: string}} Strengths
 *
 * @typedef {object} Consequences what follows from a choice of rules
 * @property {number} seats
 * @property {number} sides
 * @property {number[]} sizes
 * @property {string[]} summary
 * @property {boolean} canSetUp
 * @property {boolean} hasSpinner
 * @property {{handSize: number, rows: Record<string, number>, palette: Palette} | null} entry
 * @property {Strengths} strengths
 */

export {};
