// Formulas and categories, from the API's plain text to the notation of print.

import { el } from "../dom.js";

const BINDERS = new Map([
  ["\\", "λ"],
  ["exists", "∃"],
  ["all", "∀"],
  ["forall", "∀"],
]);
const OPERATORS = new Map([
  ["&", "∧"],
  ["|", "∨"],
  ["->", "→"],
  ["<->", "↔"],
  ["-", "¬"],
  ["<=", "≤"],
  [">=", "≥"],
  ["!=", "≠"],
  ["True", "⊤"],
  ["False", "⊥"],
]);
const TOKEN = /<->|->|[<>!]=|(?:exists|all|forall) |[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*|[^]/gu;

function token(text) {
  if (BINDERS.has(text.trim())) return el("span.operator", BINDERS.get(text.trim()));
  if (OPERATORS.has(text)) return el("span.operator", OPERATORS.get(text));
  const variable = text.match(/^([A-Za-z])(\d*)$/);
  if (variable) return el("var", variable[1], variable[2] && el("sub", variable[2]));
  // A word's predicate is dog_n here, and _dog in ccg2lambda.
  const word = text.match(/^_(.+)$/) ?? text.match(/^(.+)_([a-z])$/);
  if (word) return el("span.predicate", word[1], word[2] && el("sub", word[2]));
  // A line may break after a binder's dot, as it may at a space.
  return text === "." ? [text, el("wbr")] : text;
}

export function formula(text) {
  const tokens = text.replaceAll(", ", ",\u202f").match(TOKEN) ?? [];
  return el("span.formula", tokens.map(token));
}

/** S[dcl]\NP, with its features as subscripts. */
export function category(text) {
  const pieces = text.split(/\[([^\]]*)\]/);
  return el(
    "span.category",
    pieces.map((piece, place) => (place % 2 ? el("sub", piece) : piece)),
  );
}
