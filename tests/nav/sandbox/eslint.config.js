import js from "@eslint/js";
import globals from "globals";

// Names from a map file must stay text.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

// ESLint sees nothing above the folder that it runs in, so it runs in the root of the checkout.
export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property }))],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["nav/service/sandbox/*.js"], languageOptions: { globals: globals.browser } },
  // Parts of these run in the page.
  {
    files: ["tests/nav/sandbox/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
