// Fails if the page's scripts use a method, property or global that one of the browsers lacks.
//
// eslint-plugin-compat knows no types, so it sees `document.something` but not
// `dialog.replaceChildren`. Here TypeScript says what each value is, and MDN's data does the rest.

import { resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { compatData, report } from "./browsers.mjs";

const { api, javascript } = compatData;

/** Yields the names that MDN may have for a type: its own, and those of the types it extends. */
function* namesOf(type, checker) {
  for (const part of type.isUnionType() || type.isIntersectionType() ? type.getTypes() : [type]) {
    const symbol = checker.getApparentType(part).getSymbol();
    if (!symbol) continue;
    // TypeScript calls the static side of `Object` "ObjectConstructor".
    yield symbol.name.replace(/^Readonly|Constructor$/g, "");
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    for (const base of declared.isClassOrInterface() ? checker.getBaseTypes(declared) : []) {
      yield* namesOf(base, checker);
    }
  }
}

/** Returns MDN's entry for a member of a value, which may be a namespace or a class like `URL`. */
function memberOf(value, member, checker) {
  const names = [...namesOf(checker.getTypeAtLocation(value), checker)];
  const entries = names.map((name) => (api[name] ?? javascript.builtins[name])?.[member]);
  const staticEntry = api[value.text]?.[`${member}_static`];
  return staticEntry ?? entries.find((entry) => entry?.__compat);
}

/** Returns MDN's entry for a name, unless the page itself declares that name. */
function globalOf(node, checker) {
  const name = node.text;
  const entry = api.Window[name] ?? api[name] ?? javascript.builtins[name];
  const declaration = entry?.__compat && checker.getSymbolAtLocation(node)?.declarations[0];
  return declaration && /\/lib\.[^/]*\.d\.ts$/.test(declaration.path) ? entry : undefined;
}

function checkFile(file, checker) {
  function visit(node) {
    const line = () => file.getLineAndCharacterOfPosition(node.end).line + 1;
    const check = (name, entry) => entry && report(`${file.fileName}:${line()}`, name, entry);
    if (node.kind === SyntaxKind.PropertyAccessExpression) {
      check(node.name.text, memberOf(node.expression, node.name.text, checker));
      return visit(node.expression);
    }
    if (node.kind === SyntaxKind.BindingElement) {
      const name = (node.propertyName ?? node.name).text;
      const isMember = node.parent.kind === SyntaxKind.ObjectBindingPattern;
      if (isMember) check(name, memberOf(node.parent, name, checker));
    }
    if (node.kind === SyntaxKind.Identifier) check(node.text, globalOf(node, checker));
    node.forEachChild(visit);
  }
  visit(file);
}

const config = resolve(process.argv[2]);
const typescript = new API();
const snapshot = typescript.createSnapshot({ openProjects: [config] });
const { program, checker } = snapshot.getConfiguredProject(config);
for (const name of program.getSourceFileNames().filter((each) => each.endsWith(".js"))) {
  checkFile(program.getSourceFile(name), checker);
}
typescript.close();
