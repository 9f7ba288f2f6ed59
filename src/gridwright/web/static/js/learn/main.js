// The view for learning: the index, or the lesson that the address names.

import { call } from "../api.js";
import { $ } from "../dom.js";
import { showError } from "../notices.js";
import { showIndex } from "./index.js";
import { showLesson } from "./lesson.js";
import { addressOf } from "./teaching.js";

async function begin() {
  const { chapters } = await call("lessons", {});
  const lessons = chapters.flatMap(({ title, lessons }) => lessons.map((lesson) => ({ ...lesson, chapter: title })));
  const cards = showIndex(chapters);
  let last = null; // the lesson to come back to in the index

  window.onhashchange = () => {
    const at = lessons.findIndex(({ technique }) => location.href.endsWith(addressOf(technique)));
    $("index").hidden = at >= 0;
    $("lesson").hidden = at < 0;
    if (at >= 0) return showLesson((last = lessons[at]), lessons[at - 1], lessons[at + 1]);
    document.title = "Learn · Gridwright";
    const card = cards.get(last?.technique);
    card?.scrollIntoView({ block: "center" });
    card?.querySelector("a").focus({ preventScroll: true });
  };
  window.onhashchange();
}

begin().catch(showError);
