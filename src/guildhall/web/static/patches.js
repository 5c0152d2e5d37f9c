// @ts-check
/** Turns the last frame into the next. web/live/patches.py says what a patch holds. */

/**
 * @typedef {object} Patch
 * @property {number} [number]
 * @property {object} [fields]
 * @property {Record<string, (string | number | (string | number)[])[]>} [regions]
 * @property {Record<string, string>} [icons]
 * @property {number} [look]
 * @property {boolean[]} [here] In the answer to `sayHere`, which is no patch.
 */

/** @param {string | Blob} data @returns {Promise<Patch>} */
export async function unpack(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** The frame that one socket's patches have built. */
export class Patched {
  number = 0;
  /** @type {any} */
  fields = {};
  /** @type {Record<string, (string | string[])[]>} A fragment is text, or a list of lines. */
  fragments = {};

  /** Throws if a patch was missed. @param {Patch} patch */
  apply({ number, fields, regions = {}, icons = {} }) {
    if (number !== ++this.number) throw new RangeError("A frame was missed.");
    this.fields = { ...this.fields, ...fields };
    for (const [name, markup] of Object.entries(icons)) art.set(name, markup);
    for (const [name, parts] of Object.entries(regions)) {
      const old = this.fragments[name] ?? [];
      const lines = old.flatMap((fragment) => (typeof fragment === "string" ? [] : fragment));
      this.fragments[name] = parts.map((part) => {
        if (typeof part === "object") return part.map((line) => (typeof line === "number" ? lines[line] : line));
        return typeof part === "number" ? old[part] : part;
      });
    }
  }

  async frame() {
    /** @type {Record<string, string>} */
    const regions = {};
    for (const [name, fragments] of Object.entries(this.fragments)) {
      const texts = fragments.map((fragment) => (typeof fragment === "string" ? fragment : fragment.join("\n")));
      regions[name] = await withArt(texts.join(""), this.fields.art);
    }
    return { ...this.fields, regions };
  }
}

/** @type {Map<string, string>} */
const art = new Map();
const NAMED = /<!--art:([a-z0-9.-]+)-->/g;

/**
 * Throws if the art does not come.
 * @param {string} html
 * @param {string | null} address Of the pack's sheet of faces, which is loaded once it is needed.
 */
export async function withArt(html, address) {
  if (address && [...html.matchAll(NAMED)].some(([, name]) => !art.has(name))) {
    const sheet = await fetch(address);
    if (!sheet.ok) throw new RangeError("The art did not come.");
    for (const [name, markup] of Object.entries(await sheet.json())) art.set(name, markup);
  }
  return html.replace(NAMED, (named, name) => art.get(name) ?? named);
}
