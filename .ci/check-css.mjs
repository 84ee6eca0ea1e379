// Fails if the page's CSS uses what one of the browsers in package.json lacks, by MDN's data.

import { readdirSync, readFileSync } from "node:fs";
import { parse, walk } from "css-tree";
import { compatData, report } from "./browsers.mjs";

const { css } = compatData;
// MDN lists some functions under their kind of value, and some units together as a family.
const FUNCTIONS = { ...css.types.color, ...css.types.gradient, ...css.types.image, ...css.types };
const UNIT_FAMILIES = {
  dv: "viewport_percentage_units_dynamic",
  lv: "viewport_percentage_units_large",
  sv: "viewport_percentage_units_small",
  cq: "container_query_length_units",
};

// An older browser skips these, and the page is still whole.
const HARMLESS = new Set([
  "overscroll-behavior",
  "user-select",
  "cursor",
  ":focus-visible",
  "forced-colors",
  "forced-color-adjust",
]);

function* uses(node, property) {
  if (node.type === "Declaration") yield [node.property, css.properties[node.property]];
  if (node.type === "Identifier") yield [node.name, css.properties[property]?.[node.name]];
  if (node.type === "Function") yield [`${node.name}()`, FUNCTIONS[node.name]];
  if (node.type === "Dimension") {
    yield [node.unit, css.types.length[UNIT_FAMILIES[node.unit.slice(0, 2)] ?? node.unit]];
  }
  if (node.type === "Feature") yield [node.name, css["at-rules"].media[node.name]];
  if (node.type === "FeatureRange") yield ["a media range", css["at-rules"].media.range_syntax];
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
      if (!HARMLESS.has(name)) report(`${file}:${node.loc.start.line}`, name, feature);
    }
  });
}
