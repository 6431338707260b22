// The entry form, on the public site.

import { make } from "./dom.js";
import { entryForm, thanks } from "./entry-form.js";
import { call, sentence } from "./hall.js";
import { box, main, named, remark } from "./widgets.js";

/** @param {Node} said */
const say = (said) => main.replaceChildren(box("middle", said));

/** @param {import("./player.js").PlayerPage} page */
function show({ event, sections }) {
  if (sections.length === 0) return say(make("p", "lead", "This event takes no entries here now."));
  const head = make(
    "header",
    "top",
    make("h1", "", named(event || "Flagfall")),
    remark("Entry form"),
  );
  main.replaceChildren(
    head,
    box(
      "list",
      entryForm(sections, (name) => say(thanks(name))),
    ),
  );
}

call("player-page").then(show, (error) => say(make("p", "lead", `${sentence(error.message)}.`)));
