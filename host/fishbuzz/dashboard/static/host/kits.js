// Whether this laptop adopts the dongle's kit, and other kits' handhelds nearby.

import { h } from "../common/dom.js";
import { button } from "../common/fields.js";
import { count } from "../common/words.js";

/** What needs the host's eye, above every tab. The demo has no kit. */
export function kitNotices(hub) {
  const kit = hub.state.kit;
  return [kit?.asking && adoption(hub), kit?.strangers > 0 && strangers(kit)];
}

/** For the Room tab, so that the host can think again after saying no. */
export function unadoptedKit(hub) {
  const kit = hub.state.kit;
  return kit && !kit.adopted && !kit.asking && adoption(hub);
}

function adoption(hub) {
  const answer = (value) => () => hub.command("adopt_kit", { value });
  return h(
    "section.panel.stack.wide",
    { key: "adoption", "aria-label": "Adopt this kit?" },
    h("h2", "Adopt this kit?"),
    h("p", "The dongle's kit is not the one that this laptop flashes and updates. Play works either way."),
    h(
      "div.row",
      button("Adopt this kit", answer(true)),
      hub.state.kit.asking && button("Keep this laptop's", answer(false)),
    ),
    h(
      "p.hint",
      "This laptop remembers its old kit. To go back to it: ",
      h("code", "fishbuzz kit adopt PORT"),
    ),
  );
}

/** Folded, as it may stay all evening beside a neighbour's party. */
function strangers({ strangers, adopted }) {
  const first = adopted ? "plug it" : "adopt this kit, plug the handheld";
  return h(
    "details.fold.wide",
    { key: "strangers" },
    h("summary", `${count(strangers, "handheld")} of another kit nearby`),
    h(
      "div.stack",
      h("p", `To let a friend play, ${first} into this laptop and run `, h("code", "fishbuzz kit join")),
      h(
        "p.hint",
        "The hub can keep running. Their handheld learns this kit's key, and keeps its own for going home.",
      ),
    ),
  );
}
