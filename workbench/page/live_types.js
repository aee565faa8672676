// What the page and workbench/session.cpp say to each other.

/** @import { Vocabulary } from "./language.js" */
/** @import { Program, View } from "./types.js" */

/**
 * @typedef {object} Stops
 * @property {number[][]} lines a file's index and a line
 * @property {number[]} registers
 * @property {number[]} words addresses
 *
 * @typedef {{line: number[]} | {register: number} | {word: number}} Stop
 *
 * @typedef {"end" | "instruction" | "over call" | "stall" | "miss" | "misprediction"} Goal
 *
 * A run that is still under way goes on with "continue", a game as far as the simulated `seconds`.
 * @typedef {{name: "view" | "count" | "step" | "back" | "restart" | "assemble" | "end input"}
 *   | {name: "go", cycle: number}
 *   | {name: "run", goal: Goal, seconds?: number}
 *   | {name: "continue", seconds?: number}
 *   | {name: "input", text: string}
 *   | {name: "display", columns?: number, rows?: number, base?: number}
 *   | {name: "machine", options: Record<string, string>}
 *   | ({name: "stop", on: boolean} & Stop)} Command
 *
 * @typedef {{code: number, repeat?: boolean}} Key it repeats while it is held down
 *
 * What the view that comes back should hold.
 * @typedef {object} Question
 * @property {number} [revision] of the program that the page has
 * @property {Key[]} [keys] to press before the command
 * @property {number} [memoryAddress]
 * @property {number} [memoryRegister]
 * @property {boolean} [caches]
 * @property {(number | null)[]} [cachePages] by a cache's index; null follows the latest access
 * @property {boolean} [predictor]
 *
 * @typedef {object} Cache
 * @property {string} name
 * @property {number} sets
 * @property {number} ways
 * @property {number} block
 * @property {string} latest access, in words
 * @property {number} index
 * @property {number} page from 0
 * @property {number} pages
 * @property {{set: number, way: number, tag: number, address: number, dirty: boolean,
 *   latest: boolean}[]} lines a page of those that are not empty
 *
 * @typedef {object} Branch
 * @property {number} instruction
 * @property {string} guess that it would get now
 * @property {number} [runs] these two, once the view's cycle is counted
 * @property {number} [wrong]
 * @property {number[][]} counters that it would read: an index and a value
 *
 * @typedef {object} Predictor
 * @property {Branch[]} branches
 * @property {string} [history]
 * @property {{address: number, instruction: number}[]} [stack] from the top
 *
 * @typedef {{address: number, words: (number | null)[], sp: number}} Memory null is no memory
 *
 * Its `ending` is empty until the program has ended. Its profile is empty until "count" commands
 * have brought `counted` up to `cycle`.
 * @typedef {View & {cycle: number, counted: number, console: string, isGame: boolean, memory: Memory,
 *   caches?: Cache[], predictor?: Predictor}} LiveView
 *
 * @typedef {Program & {revision: number, editable: boolean, assembled: boolean,
 *   labels: {name: string, address: number}[], vocabulary: Vocabulary,
 *   options: {name: string, help: string, choices: string[]}[]}} LiveProgram
 *
 * A move that is held up for want of input, and the console with the question in it. With `key`,
 * one of the question's `keys` is enough.
 * @typedef {{move: {goal: Goal} | {cycle: number}, console: string, key: boolean}} Waiting
 *
 * The bitmap display. Its `note` says where the settings are from.
 * @typedef {{columns: number, rows: number, base: number, bases: number[], note: string}} Display
 *
 * @typedef {object} Answer
 * @property {LiveView | null} view
 * @property {string} [error] then there is no view
 * @property {"arrived" | "under way" | "starved"} state
 * @property {string} text why a run stopped; if it is starved of input, the console
 * @property {number} furthest cycle that has been run
 * @property {Stops} stops
 * @property {Display | null} display null if the screen is of another kind
 * @property {Waiting | null} waiting
 * @property {LiveProgram} [program] if the page's is out of date
 * @property {boolean} [loaded] whether the documents assembled
 * @property {string} [comparison]
 * @property {string[][]} [settings] that have changed: a name, and its value or ""
 *
 * Sends a command, and shows the answer.
 * @typedef {(command: Command) => Promise<Answer>} Send
 */

export {};
