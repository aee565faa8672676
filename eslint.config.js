import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["workbench/page/*.js", "site/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["testbench/{page,site}/*.js"], languageOptions: { globals: globals.node } },
];
