// Search the SECTIONS of sections.js. MiniSearch finds the passages, and `rankOf` puts first the one
// that teaches the term.

const MOST_RESULTS = 40;
const EXCERPT_LENGTH = 260; // characters
const GLOSSARY = "docs/glossary.html";

// Case, accents, plurals and American spellings make no difference.
function normalise(word) {
  return word
    .toLowerCase()
    .replace(/iz(?=e|ation|ing)/, "is")
    .replace(/(?<=...)ies$/, "y")
    .replace(/(?<=ss|x)es$|(?<=.[^siu])s$/, "");
}

function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "");
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map(normalise);
}

const phraseOf = (text) => ` ${wordsOf(text).join(" ")} `;

// In teaching order, so that a lower id is an earlier passage.
const passages = SECTIONS.flatMap((section) =>
  section.passages.map((passage, place) => ({ ...passage, section, isHeading: place === 0 })),
).map((passage, id) => ({ ...passage, id }));

const index = new MiniSearch({ fields: ["text"], tokenize: wordsOf, processTerm: (word) => word });
index.addAll(passages);

// The last two cells of a row of the glossary are the meaning and the lecture.
const namesInRow = ({ text }) => text.split(" · ").slice(0, -2).flatMap((cell) => cell.split(/[;,] /)).map(phraseOf);

// The glossary names a term's lecture, and a lecture sets a term in bold where it defines it.
// Of the passages that hold the very phrase, the earliest of the best kind comes first.
function rankOf(passage, phrase, taughtOn) {
  const { address, kind, is_opening, passages: [heading] } = passage.section;
  // An opening only says what will be taught, and the reading list only has titles.
  const teaches = kind === "lesson" && !is_opening && heading.text !== "Further reading";
  const names = passage.terms.flatMap((term) => term.split(/[()]/)).map(phraseOf);
  const holdsPhrase = phraseOf(passage.text).includes(phrase);
  // Such as "95% confidence interval" and "Cohen's kappa".
  const isOneWordLonger = (name) => name.includes(phrase) && wordsOf(name).length === wordsOf(phrase).length + 1;
  const signsOfTeaching = [
    names.includes(phrase),
    names.some(isOneWordLonger),
    passage.isHeading && holdsPhrase,
    !passage.is_code && holdsPhrase,
  ].map((sign) => teaches && sign);
  const kinds = [
    ...signsOfTeaching.map((sign) => sign && taughtOn.includes(address)),
    signsOfTeaching[0],
    // A synonym that its lecture does not use, such as "target", means something else in the others.
    address === GLOSSARY && namesInRow(passage).includes(phrase),
    ...signsOfTeaching.slice(1),
    passage.isHeading && holdsPhrase,
    kind !== "exercise" && !passage.is_code && holdsPhrase,
    holdsPhrase,
  ];
  return kinds.includes(true) ? kinds.indexOf(true) : Infinity;
}

// Return the best passage of each section that has one, the best first.
function search(query) {
  let hits = [];
  for (const leniency of [{}, { prefix: true }, { prefix: true, fuzzy: 0.2 }]) {
    if (!hits.length) hits = index.search(query, { combineWith: "AND", ...leniency });
  }
  const phrase = phraseOf(query);
  const taughtOn = TAUGHT.filter(([term]) => phraseOf(term) === phrase).map(([, address]) => address);
  const ranked = hits.map(({ id, terms, score }) => {
    return { ...passages[id], matched: terms, score, rank: rankOf(passages[id], phrase, taughtOn) };
  });
  const byRank = ranked.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank || a.id - b.id);
  const byScore = ranked.filter(({ rank }) => rank === Infinity);
  const best = new Map();
  for (const hit of [...byRank, ...byScore]) {
    if (!best.has(hit.section)) best.set(hit.section, hit);
  }
  return [...best.values()];
}

// Return the text around the first match, as strings and <mark> elements.
function excerptOf({ text, matched }) {
  const pieces = [...text.matchAll(/[\p{L}\p{N}]+|[^\p{L}\p{N}]+/gu)];
  const matches = ([piece]) => matched.includes(wordsOf(piece)[0]);
  const start = Math.max(0, (pieces.find(matches)?.index ?? 0) - EXCERPT_LENGTH / 3);
  const shown = pieces.filter(({ index }) => index >= start && index < start + EXCERPT_LENGTH);
  const mark = (piece) => Object.assign(document.createElement("mark"), { textContent: piece[0] });
  return [
    start > 0 ? "… " : "",
    ...shown.map((piece) => (matches(piece) ? mark(piece) : piece[0])),
    shown.at(-1) === pieces.at(-1) ? "" : " …",
  ];
}

function resultOf(hit) {
  const { address, page, passages: [heading, firstPassage] } = hit.section;
  const result = document.querySelector("#result").content.cloneNode(true);
  Object.assign(result.querySelector("a"), { href: `${address}#${hit.anchor}`, textContent: heading.text });
  result.querySelector("small").textContent = page;
  const text = hit.isHeading ? (firstPassage?.text ?? "") : hit.text;
  result.querySelector("p").append(...excerptOf({ ...hit, text }));
  return result;
}

function outcomeOf(query, count) {
  if (!query) return "Type a word or a term into the search box.";
  if (!count) return `Nothing was found for “${query}”. Try fewer words, or look in the glossary.`;
  if (count > MOST_RESULTS) return `The first ${MOST_RESULTS} of ${count} sections on “${query}”:`;
  return `${count} ${count === 1 ? "section" : "sections"} on “${query}”:`;
}

const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
const hits = search(query);
document.querySelector("[name=q]").value = query;
document.querySelector("#outcome").textContent = outcomeOf(query, hits.length);
document.querySelector("#results").append(...hits.slice(0, MOST_RESULTS).map(resultOf));
