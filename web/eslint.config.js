// `npm run lint`, in `tests`, names the files that this is for.
const js = require("./tests/node_modules/@eslint/js");
const globals = require("./tests/node_modules/globals");

module.exports = [
  js.configs.recommended,
  { files: ["*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/*.js", "eslint.config.js"], languageOptions: { globals: globals.node } },
];
