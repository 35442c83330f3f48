import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "out"] },
  js.configs.recommended,
  { files: ["public/{start,kiosk,place}.js", "studio/web/start.js"], languageOptions: { globals: { ...globals.browser, renew: "readonly", failToStart: "readonly" } } },
  // It has to run in the browsers that are too old for the rest.
  {
    files: ["public/early.js"],
    languageOptions: { ecmaVersion: 2017, sourceType: "script", globals: globals.browser },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  { files: ["public/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["public/sw.js"], languageOptions: { globals: { ...globals.serviceworker, SITE: "readonly" } } },
  // Tests and benchmarks also hold functions that run in the page.
  { files: ["tests/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
