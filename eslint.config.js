import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "out"] },
  js.configs.recommended,
  { files: ["public/start.js", "public/kiosk.js", "studio/web/start.js"], languageOptions: { globals: globals.browser } },
  { files: ["public/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["public/sw.js"], languageOptions: { globals: { ...globals.serviceworker, SITE: "readonly" } } },
  // Tests and benchmarks also hold functions that run in the page.
  { files: ["tests/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
