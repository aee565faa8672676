// The shapes of the data that waves/page_data.cpp and workbench write.
// A stage, a unit, a stall's cause or kind, a path and a cache event are their C++ enums' numbers.

/**
 * @typedef {object} Instruction
 * @property {number} pc
 * @property {string} text
 * @property {string} place
 * @property {number} file
 * @property {number} line
 * @property {boolean} loads
 * @property {boolean} stores
 * @property {boolean} computes
 * @property {boolean} transfers
 * @property {string[]} reads the names of operands A and B; empty if it has none
 * @property {number} [immediate]
 *
 * @typedef {object} Program
 * @property {{name: string, label: string, lines: string[], code: number[], document?: string}[]}
 *   files with the lines that hold code; the workbench names the document that each came from
 * @property {Instruction[]} instructions of a compiled program, only those that views have brought
 * @property {string[]} registers their names
 *
 * A long operation in its unit, or in MEM or WB beside another instruction.
 * @typedef {{instruction: number, id: number, unit: number, stage: number, place: string}} Operation
 *
 * @typedef {object} Cycle
 * @property {number[]} stages an index into the instructions; for a bubble, -1 - its cause
 * @property {number[]} ids which execution each is
 * @property {Operation[]} units
 * @property {string} [enters] the place of the instruction in EX, if it starts in a unit
 * @property {number} stall
 * @property {string} [hazard] its kind
 * @property {number} [held] how many stages wait, from IF
 * @property {number} flushed how many stages, from IF
 * @property {number} [redirects] the stage that flushes them
 * @property {boolean} [mispredicts]
 * @property {number[]} caches the event in each
 * @property {Record<string, string>} wires their values, by the name of the label in datapath.svg
 * @property {number[]} cp0 Status, Cause, EPC and BadVAddr
 * @property {number[][]} writes a register and its value
 *
 * @typedef {object} Row
 * @property {number} instruction
 * @property {number} first
 * @property {number[]} cells its stage in each cycle
 * @property {string[]} names and what that place is called
 * @property {boolean} flushed
 *
 * @typedef {object} Forward
 * @property {number} cycle
 * @property {number} path
 * @property {number} to a stage
 * @property {number} operand
 * @property {string} text the operand and its value
 * @property {string} source
 * @property {number} writer a row
 * @property {number} reader
 *
 * @typedef {{first: number, last: number, cause: number, text: string}} Note
 *
 * @typedef {object} Timeline
 * @property {number} first
 * @property {number[]} registers after the first cycle
 * @property {Cycle[]} cycles
 * @property {Row[]} rows
 * @property {Forward[]} forwards
 * @property {Note[]} notes
 *
 * @typedef {object} Costs
 * @property {string} name
 * @property {number} instruction its first
 * @property {number} executions
 * @property {number} instructions
 * @property {number} cycles
 * @property {number[]} stalls by cause
 * @property {number[]} icacheMisses compulsory, capacity and conflict
 * @property {number[]} dcacheMisses
 * @property {number[]} hazards by kind
 * @property {number} l2Misses
 * @property {number} mispredictions
 *
 * Those of --stats. With `measure`, they count only its passages.
 * @typedef {object} Figures
 * @property {number} cycles
 * @property {number} instructions
 * @property {Record<string, number>} stalls
 * @property {{mispredicted: number}} branches
 * @property {{misses: number}} icache
 * @property {{misses: number}} dcache
 * @property {{from: string, to: string, passages: number, whole_run_cycles: number}} [measure]
 * @property {number} seconds
 * @property {Record<string, string | number>} config
 *
 * @typedef {object} View
 * @property {Figures} figures
 * @property {string} ending
 * @property {string} problems
 * @property {Timeline} timeline
 * @property {[number, Instruction][]} [instructions] those that it names, in a compiled program
 * @property {{lines: Costs[], functions: Costs[], fill: Costs, total: Costs,
 *   hazards: number[]}} profile its hazards are the kinds that are worth a column
 *
 * One cycle of a view: all that a panel needs to draw itself.
 * @typedef {object} Moment
 * @property {Program} program
 * @property {Timeline} timeline
 * @property {number} number
 * @property {Cycle | undefined} cycle none before the first
 */

export const stageNames = ["IF", "ID", "EX", "MEM", "WB"];
export const [IF, ID, EX, MEM, WB] = stageNames.keys();

export const causeNames = ["none", "data", "control", "structural", "trap", "icache", "dcache"];
export const Cause = { none: 0, data: 1, control: 2, structural: 3, trap: 4, icache: 5, dcache: 6 };

export const hazardNames = ["none", "raw", "waw", "divider", "drain", "port", "fetch", "busy"];
export const unitNames = ["", "adder", "multiplier", "divider"];

export const pathNames = ["", "MEM/WB", "EX/MEM", "ALU", "memory"];
export const Path = { memWb: 1, exMem: 2 };

export const cacheEventNames = ["", "hit", "miss", "miss"];
export const CacheEvent = { none: 0, hit: 1, miss: 2 };

/** @type {(cycle: Cycle, stage: number) => boolean} */
export const isHeld = (cycle, stage) => stage < (cycle.held ?? 0);

/** As a sentence. @type {(view: View) => string} */
export const endingOf = ({ ending }) => `${ending.charAt(0).toUpperCase()}${ending.slice(1)}.`;
