import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// ESLint sees nothing above the folder that it runs in, so it runs in the root of the checkout.
export default [
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.{ts,mts}"] })),
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
