// What every view has around it: the header, and the places where the page says things.
// A view's own buttons stand in its <nav class="actions">, which is moved into the header.

import { element, fromMarkup } from "./dom.js";

const VIEWS = { Play: "./", Learn: "learn.html", Set: "set.html" };

const shell = fromMarkup(`
  <header class="top">
    <h1><img src="icon.svg" alt="" width="26" height="26"> <span>Gridwright</span></h1>
    <nav class="views" aria-label="Views"></nav>
  </header>
  <div class="toasts">
    <p id="waiting" class="notice waiting" role="status"></p>
    <p id="remark" class="notice" role="status"></p>
  </div>
  <div class="banners">
    <div class="notice error between">
      <p id="error" role="alert"></p><button id="dismiss" class="close" aria-label="Dismiss">×</button>
    </div>
    <p id="unsaved" class="notice error" role="alert"></p>
  </div>`);

const link = ([name, href]) => element("a", { href, ariaCurrent: name === document.body.dataset.view ? "page" : null }, name);
shell.querySelector(".views").append(...Object.entries(VIEWS).map(link));
shell.querySelector("header").append(...document.querySelectorAll("nav.actions"));
document.body.prepend(shell);
