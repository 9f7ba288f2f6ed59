// The index: a card for each lesson, by chapters. A card's picture is fetched when it comes near the window.

import { $, counted, element, say, showPicture } from "../dom.js";
import { showError } from "../notices.js";
import { difficultyOf, exampleOf, practise } from "./lesson.js";
import { lessonLink } from "./teaching.js";

const inView = new Set(); // the places whose pictures are wanted
let isFetching = false;

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target);
    if (!isFetching) fetchPictures();
  },
  { rootMargin: "50%" },
);

// One at a time, so that what the visitor asks for never waits in a queue of them.
async function fetchPictures() {
  isFetching = true;
  for (const place of inView) {
    await exampleOf(place.dataset.technique).then(({ picture }) => {
      showPicture(place, picture);
      watcher.unobserve(place);
    }, showError);
    inView.delete(place);
  }
  isFetching = false;
}

function cardFor(lesson) {
  const { technique, idea, puzzles } = lesson;
  const picture = element("div", { className: "picture", ariaHidden: true });
  const onclick = () => practise(technique, puzzles[0]);
  const button = element("button", { ariaLabel: `Practise ${technique}`, onclick }, "Practise");
  picture.dataset.technique = technique;
  watcher.observe(picture);
  const foot = element("div", { className: "between" }, difficultyOf(lesson), button);
  return element("li", { className: "card" }, picture, element("h3", {}, lessonLink(technique)), element("p", {}, idea), foot);
}

const plain = (text) => text.toLowerCase().replaceAll("color", "colour").replace(/[^\p{L}\d]/gu, "");

// By name, and only if no name matches, by what the lessons say.
function matching(chapters, search) {
  const words = search.split(/\s+/).map(plain);
  const having = (texts) =>
    chapters.flatMap(({ title, lessons }) =>
      lessons.filter((lesson) => words.every((word) => [title, ...texts(lesson)].some((text) => plain(text).includes(word)))),
    );
  const names = ({ technique, other_names: others, puzzles, grade }) => [technique, ...others, ...puzzles, grade];
  const named = having(names);
  return named.length ? named : having((lesson) => [...names(lesson), lesson.idea, lesson.tip]);
}

// Returns the card of each technique.
export function showIndex(chapters) {
  const cards = new Map(chapters.flatMap(({ lessons }) => lessons.map((lesson) => [lesson.technique, cardFor(lesson)])));
  const parts = chapters.map(({ title, about, lessons }) => {
    const list = element("ul", {}, ...lessons.map(({ technique }) => cards.get(technique)));
    const section = element("section", {}, element("h2", {}, title), element("p", {}, about), list);
    const count = element("small");
    return { section, count, entry: element("button", { onclick: () => section.scrollIntoView() }, title, count) };
  });
  $("chapters").replaceChildren(...parts.map(({ section }) => section));
  $("contents").replaceChildren(...parts.map(({ entry }) => entry));

  function filter() {
    const search = $("search").value.trim();
    const found = new Set(matching(chapters, search).map(({ technique }) => technique));
    for (const [technique, card] of cards) card.hidden = !found.has(technique);
    for (const { section, count, entry } of parts) {
      const shown = section.querySelectorAll("li:not([hidden])").length;
      section.hidden = entry.hidden = !shown;
      say(count, shown);
    }
    $("welcome").hidden = Boolean(search);
    say($("matches"), search && (found.size ? `${counted(found.size, "technique")} found.` : "No technique matches that."));
  }

  $("search").oninput = () => {
    filter();
    window.scrollTo(0, 0);
  };
  filter();
  return cards;
}
