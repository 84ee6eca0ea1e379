// Only checks the page's scripts against the browsers in package.json. Biome does the rest.

import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";

const { browserslist } = createRequire(import.meta.url)("./package.json");

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2021 }, // the newest syntax that all of them have
    settings: { targets: browserslist, lintAllEsApis: true },
  },
];
