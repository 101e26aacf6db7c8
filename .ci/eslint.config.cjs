// CommonJS, so that NODE_PATH finds these two outside the checkout.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [js.configs.recommended, { languageOptions: { globals: globals.browser } }];
