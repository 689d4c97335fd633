import js from "@eslint/js";
import ts from "typescript-eslint";

// The scripts run in Node, and parts of them in the page.
const names =
  "URL URLSearchParams console document performance process requestAnimationFrame setTimeout window";
const globals = Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default ts.config(js.configs.recommended, ...ts.configs.strict, {
  files: ["**/*.mjs"],
  languageOptions: { globals },
});
