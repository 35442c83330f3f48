/** The builder writes this before `sw.js`. Paths are relative to the site. */
declare const SITE: { version: string; shell: string[]; packed: string; wasm: string; chunks: string[] };
