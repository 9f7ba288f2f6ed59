// Controls that go through the chain, or the cases, of a position's hint.

import { call, latest } from "../api.js";
import { element, say } from "../dom.js";
import { showError } from "../notices.js";

// `show` gets each frame, and null on the way back to the whole step.
export function stepper(show) {
  const newSignal = latest();
  const button = (ariaLabel, text, onclick) => element("button", { ariaLabel, title: ariaLabel ?? "", onclick }, text);
  const begin = button(null, "", () => goTo(1).then(() => forward.focus({ preventScroll: true })));
  const back = button("Previous link", "‹", () => goTo(at - 1));
  const forward = button("Next link", "›", () => goTo(at + 1));
  const whole = button(null, "Show all", () => {
    rest();
    show(null);
    begin.focus({ preventScroll: true });
  });
  const counter = element("span");
  const controls = element("div", {}, back, counter, forward, whole);
  const box = element("div", { className: "stepper", hidden: true }, begin, controls);
  let [record, count, at] = [null, 0, 0];

  async function goTo(frame) {
    if (frame < 1 || frame > count) return;
    at = frame;
    try {
      const shown = await call("links", record, { query: { frame }, signal: newSignal() });
      [begin.hidden, controls.hidden] = [true, false];
      [back.ariaDisabled, forward.ariaDisabled] = [frame === 1, frame === count];
      say(counter, `${frame} / ${count}`);
      show(shown);
    } catch (error) {
      showError(error);
    }
  }

  function rest() {
    newSignal();
    [begin.hidden, controls.hidden] = [false, true];
  }

  // Offers the controls for a record's hint or example. Without one, or if it has no links, they are hidden.
  function offer(position, { links = 0, has_cases: hasCases } = {}) {
    [record, count, box.hidden] = [position, links, !links];
    say(begin, hasCases ? "Follow the cases" : "Link by link");
    rest();
  }

  controls.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey) return;
    event.stopPropagation();
    goTo(at + by);
  };
  forward.className = "primary";
  return { box, offer };
}
