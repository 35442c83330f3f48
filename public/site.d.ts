/** The builder writes this before `sw.js`. Paths are relative to the site. */
declare const SITE: { version: string; shell: string[]; hashes: Record<string, string>; packed: string; wasm: string; networks: string[]; chunks: string[] };
