// A CCG derivation as linguists draw it: the words on top, and a line under each constituent.

import { el } from "../dom.js";
import { category, formula } from "./formula.js";

const RULES = new Map([
  ["fa", [">", "forward application"]],
  ["ba", ["<", "backward application"]],
  ["fc", [">B", "forward composition"]],
  ["bc", ["<B", "backward composition"]],
  ["bx", ["<B×", "backward crossed composition"]],
  ["tr", [">T", "type raising"]],
  ["unary", ["un", "change of type"]],
  ["conj", ["conj", "a conjunction and what follows it"]],
  ["coord", ["Φ", "coordination"]],
  ["lp", ["lp", "punctuation to the left"]],
  ["rp", ["rp", "punctuation to the right"]],
]);

const word = ({ word: text, lemma, pos }, bridges) =>
  el("span.word", { title: `${lemma} (${pos})`, "data-bridge": bridges.join(",") || null }, text);

/** `bridged(place)` gives the numbers of the bridges that the word there is part of. */
export function derivation(node, bridged) {
  const [mark, name] = RULES.get(node.rule) ?? [node.rule, node.rule];
  const { token } = node;
  const above = token
    ? word(token, bridged(node.start))
    : el(
        "div.daughters",
        node.children.map((child) => derivation(child, bridged)),
      );
  // However long the sentence, a formula keeps room to wrap in about four lines.
  const room = Math.min(Math.ceil((node.formula?.length ?? 0) / 4), 36);
  return el(
    "div.constituent",
    above,
    el("div.rule", !token && el("abbr", { title: name }, mark)),
    category(node.category),
    node.formula && el("div.meaning", { "--room": room }, formula(node.formula)),
  );
}
