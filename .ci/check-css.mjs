// Fails if the page's CSS uses what one of the browsers in package.json lacks, by MDN's data.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse, walk } from "css-tree";

const require = createRequire(import.meta.url);
const { css } = require("@mdn/browser-compat-data");
const NAMES = { chrome: "chrome", safari: "safari", ios_saf: "safari_ios" };
const OLDEST = require("./package.json").browserslist.map((each) => each.split(" >= "));

// An older browser skips these, and the page is still whole.
const HARMLESS = new Set(["overscroll-behavior", "user-select", "cursor", ":focus-visible"]);

function lacking(feature) {
  const lacks = ([browser, oldest]) => {
    const ways = [feature?.__compat?.support[NAMES[browser]] ?? []].flat();
    const since = (way) => Number.parseFloat(String(way.version_added).replace("≤", ""));
    const works = (way) => !(way.prefix || way.flags || way.alternative_name);
    return ways.length && !ways.some((way) => works(way) && since(way) <= Number(oldest));
  };
  return OLDEST.filter(lacks).map((each) => each.join(" "));
}

function* uses(node, property) {
  if (node.type === "Declaration") yield [node.property, css.properties[node.property]];
  if (node.type === "Identifier") yield [node.name, css.properties[property]?.[node.name]];
  if (node.type === "Function") yield [`${node.name}()`, css.types[node.name]];
  if (node.type === "Dimension") yield [node.unit, css.types.length[node.unit]];
  if (node.type === "Atrule") yield [`@${node.name}`, css["at-rules"][node.name]];
  if (node.type === "NestingSelector") yield ["&", css.selectors.nesting];
  if (node.type.startsWith("Pseudo")) yield [`:${node.name}`, css.selectors[node.name]];
  if (node.name === "not" && node.children.first.children.size > 1) {
    yield [":not(a, b)", css.selectors.not.selector_list];
  }
  if (property === "content" && node.value === "/") yield ["/", css.properties.content.alt_text];
}

const folder = process.argv[2];
for (const file of readdirSync(folder).filter((name) => name.endsWith(".css"))) {
  const sheet = parse(readFileSync(`${folder}/${file}`, "utf8"), { positions: true });
  walk(sheet, function (node) {
    const property = node.property ?? this.declaration?.property;
    const isOptional = node.name === "supports" || property?.startsWith("-webkit-");
    if (isOptional || HARMLESS.has(property)) return walk.skip;
    for (const [name, feature] of uses(node, property)) {
      const browsers = HARMLESS.has(name) ? [] : lacking(feature);
      if (browsers.length) {
        console.error(`${file}:${node.loc.start.line}: ${name} is not in ${browsers.join(", ")}`);
        process.exitCode = 1;
      }
    }
  });
}
