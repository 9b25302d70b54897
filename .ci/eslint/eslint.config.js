// Run from the project's root: see CONTRIBUTING.md.
import js from "@eslint/js";
import globals from "globals";

// These predate the linter.
const UNLINTED = [
  "koikoi_net/viewer/static/js/{address,board,cards,chart,chips,choices,controls,copy,deals}.js",
  "koikoi_net/viewer/static/js/{dom,fairness,file-page,keys,motion,playback,review,rules}.js",
  "koikoi_net/viewer/static/js/{sheet,slip,timeline,viewer,words}.js",
  "replay_server/web/static/js/{frame,match-page}.js",
  "tests/browser/layout.js",
];

export default [
  { ignores: [...UNLINTED, ".*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // A key belongs to the whole origin, so no text may ever become code or markup.
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
