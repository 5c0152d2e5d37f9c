// @ts-check
/** Turns clicks into a move, from each legal move's list of picks. It holds no rules. */

/**
 * @typedef {{label: string, prefill: string}} NotePrompt
 * @typedef {{move: string, label: string, picks: string[], note?: NotePrompt}} Move
 * @typedef {{picks: string[], why: string}} Miss
 */

/**
 * @template {{picks: string[]}} T
 * @param {T[]} options
 * @param {string[]} path
 */
const beginning = (options, path) =>
  options.filter(({ picks }) => path.every((name, index) => picks[index] === name));

export class Picking {
  /** @type {string[]} */
  chosen = [];

  /**
   * @param {Move[]} moves
   * @param {Miss[]} misses
   */
  constructor(moves, misses) {
    this.moves = moves;
    this.misses = misses;
  }

  /** The legal moves that the picks so far could become. */
  fitting() {
    return beginning(this.moves, this.chosen);
  }

  /** The legal moves that need no more picks. */
  complete() {
    return this.fitting().filter(({ picks }) => picks.length === this.chosen.length);
  }

  /** What can come next, each with the moves that it leads to. */
  next() {
    /** @type {Map<string, Move[]>} */
    const next = new Map();
    for (const move of this.fitting()) {
      const name = move.picks[this.chosen.length];
      if (name !== undefined) next.set(name, [...(next.get(name) ?? []), move]);
    }
    return next;
  }

  /**
   * @param {string} name
   * @returns {{move?: Move, why?: string} | undefined} Nothing, if it fits nowhere.
   */
  pick(name) {
    const onward = [...this.chosen, name];
    if (beginning(this.moves, onward).length) return this.#choose(onward);
    if (this.chosen.includes(name)) {
      this.chosen = this.chosen.slice(0, this.chosen.indexOf(name));
      return {};
    }
    // Otherwise it may stand in place of an earlier pick, the latest first.
    const paths = onward.map((_, kept) => [...this.chosen.slice(0, kept), name]).reverse();
    for (const path of paths) {
      if (beginning(this.moves, path).length) return this.#choose(path);
      const miss = beginning(this.misses, path).find(({ picks }) => picks.length === path.length);
      if (miss) return { why: miss.why };
    }
    const path = paths.find((tried) => beginning(this.misses, tried).length);
    if (!path) return undefined;
    const reasons = new Set(beginning(this.misses, path).map(({ why }) => why));
    if (reasons.size === 1) return { why: [...reasons][0] };
    this.chosen = path;
    return {};
  }

  /** @param {string[]} path */
  #choose(path) {
    this.chosen = path;
    const [fitting, complete] = [this.fitting(), this.complete()];
    return fitting.length === 1 && complete.length === 1 ? { move: complete[0] } : {};
  }
}
