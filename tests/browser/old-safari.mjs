// Fails if a script, style sheet or template uses what MDN's tables say that the oldest supported Safari lacks.
// It goes by names, so a method passes if any class had one of that name. tsc knows the language's own by type.
//
//   node tests/browser/old-safari.mjs FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = 15.4;
/** Pages work without these. */
const OPTIONAL = [
  "autofocus",
  "blocking",
  "cursor",
  "forced-colors",
  "overflow-anchor",
  "scrollbar-width",
  "wakeLock",
];

/** The first version for iPads that has all or a part of the feature with no prefix. */
function since(feature) {
  const plain = [feature.__compat?.support.safari_ios ?? []].flat().filter((each) => !each.prefix);
  return Math.min(
    ...plain.map((each) => Number.parseFloat(`${each.version_added}`.replace("≤", "")) || Infinity),
  );
}

const parts = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const partsOfAll = (features) => parts(features).flatMap(([, feature]) => parts(feature));
const descendants = (feature) => parts(feature).flatMap((part) => [part, ...descendants(part[1])]);

/** A rule for each name that only features which are too new have. `pattern` makes the text of a RegExp. */
function rulesFor(features, pattern) {
  const old = new Set(features.filter(([, feature]) => since(feature) <= OLDEST).map(([name]) => name));
  const lacking = features
    .filter(([name, feature]) => /^[\w.-]+$/.test(name) && feature.__compat && !old.has(name))
    .map(([name]) => name);
  return [...new Set(lacking)]
    .filter((name) => !OPTIONAL.includes(name))
    .map((name) => [name, pattern(name)]);
}

const classes = { ...api, ...javascript.builtins };
const statics = parts(classes).flatMap(([owner, feature]) =>
  parts(feature)
    .filter(([name]) => owner in javascript.builtins || name.endsWith("_static"))
    .map(([name, member]) => [`${owner}.${name.replace("_static", "")}`, member]),
);
const members = partsOfAll(classes).map(([name, member]) => [name.replace("_static", ""), member]);
/** One word, such as "points" or "restore", is more often a name of our own. */
const isDistinctive = ([name]) => /[a-z][A-Z]|^inert$/.test(name);
const units = parts(css.types.length);

const RULES = {
  ".js": [
    ["look-behind", String.raw`\(\?<[=!]`],
    ["static block", String.raw`\bstatic \{`],
    ...rulesFor(parts(classes), (name) => String.raw`\bnew ${name}\(`),
    ...rulesFor(statics, (name) => String.raw`\b${name}\b`),
    ...rulesFor(parts(api.Window).filter(isDistinctive), (name) => String.raw`(?<![\w.#-])${name}\(`),
    ...rulesFor(members.filter(isDistinctive), (name) => String.raw`(?<!\.style)\.${name}\b`),
  ],
  ".css": [
    ["nesting", String.raw`&|;\s*[^;{}]+\{`],
    ["range in a media query", "@media[^{]*[<>]"],
    ["container unit", String.raw`\dcq(w|h|i|b|min|max)\b`],
    ["thickness in text-decoration", String.raw`text-decoration:[^;]*\d`],
    ...rulesFor(units, (name) => String.raw`\d${name}\b`),
    // A property may follow its own prefixed form.
    ...rulesFor(
      parts(css.properties),
      (name) => String.raw`(?<!-webkit-${name}:[^;]*;\s*)(?<![\w-])${name}:\s`,
    ),
    // The tables' entries for the values of align-content are about flex boxes, and we use it on grids.
    ...parts(css.properties)
      .filter(([property]) => ![...OPTIONAL, "align-content"].includes(property))
      .flatMap(([property, values]) =>
        rulesFor(parts(values), (name) => String.raw`(?<![\w-])${property}:[^;]*\s${name}[\s;]`),
      ),
    ...rulesFor(parts(css.selectors), (name) => String.raw`:${name}(?![\w-])`),
    ...rulesFor(parts(css["at-rules"]), (name) => String.raw`@${name}\b`),
    ...rulesFor(parts(css["at-rules"].media), (name) => String.raw`@media[^{]*\(${name}\b`),
    ...rulesFor(descendants(css.types), (name) => String.raw`(?<![\w-])${name}\(`),
  ],
  ".html": [
    ...rulesFor(parts(html.elements), (name) => String.raw`<${name}[\s>]`),
    ...rulesFor(
      [...parts(html.global_attributes), ...partsOfAll(html.elements)],
      (name) => String.raw`<\w+(\s+[\w-]+(="[^"]*")?)*\s${name}[\s=>]`,
    ),
  ],
};

const [folder] = process.argv.slice(2);
for (const file of readdirSync(folder, { recursive: true }).sort()) {
  if (!(extname(file) in RULES) || file.startsWith("vendor")) continue;
  const text = readFileSync(join(folder, file), "utf8").replace(/\/\*.*?\*\//gs, (comment) =>
    comment.replace(/./g, ""),
  );
  for (const [name, pattern] of RULES[extname(file)]) {
    for (const { index } of text.matchAll(new RegExp(pattern, "g"))) {
      console.error(
        `${join(folder, file)}:${text.slice(0, index).split("\n").length}: Safari ${OLDEST} lacks ${name}.`,
      );
      process.exitCode = 1;
    }
  }
}
