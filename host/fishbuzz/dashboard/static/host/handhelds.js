// The Handhelds tab: every handheld that the hub has heard, seated or not, and its health. Troubled
// ones come first and bots last.

import { command } from "../common/commands.js";
import { h } from "../common/dom.js";
import { button, menuWithButton } from "../common/fields.js";
import { creature, nameTag } from "../common/players.js";
import { handheldName, lastContact, signal } from "./health.js";
import { howToGetGame, isUpdating, shortBuild, troubles } from "./updates.js";

export function handheldsTab(hub) {
  const { handhelds } = hub.state;
  if (!handhelds.length) return h("p.panel.wide", "No handheld has been heard yet. Switch one on.");
  const urgency = (handheld) =>
    problemsOf(hub.state, handheld).length ? 2 : Number(!hub.state.bots.includes(handheld.id));
  return handhelds.toSorted((a, b) => urgency(b) - urgency(a)).map((handheld) => card(hub, handheld));
}

function problemsOf(state, handheld) {
  const crashed = state.crashes.some((crash) => crash.recent && crash.board === handheld.id);
  return [
    ...troubles(state, handheld),
    handheld.unencrypted && "not encrypted",
    crashed && "has crashed: see below",
  ].filter(Boolean);
}

function card(hub, handheld) {
  const { id, table, battery, present } = handheld;
  const problems = problemsOf(hub.state, handheld);
  const updating = isUpdating(hub.state, id);
  const seated = table !== null;
  const tables = hub.state.tables.map((each) => [each.id, `Table ${each.id}`]);
  const seat = (chosen) => {
    const target = hub.state.tables.find((each) => each.id === chosen);
    command(hub, target, "move", { player: handheld.person });
  };
  return h(
    "section.panel.stack.health",
    { key: id, "aria-label": handheldName(handheld) },
    h(
      "div.health-heading",
      seated && creature(handheld.colour),
      h("h2", seated ? nameTag(handheld) : h("bdi", handheldName(handheld))),
      present && !handheld.outdated && button("Blink", () => hub.command("blink", { player: id })),
    ),
    h(
      "div.row",
      problems.map((words) => h("span.chip.bad", words)),
      updating && h("span.chip.quiet", "updating"),
      !problems.length &&
        !updating &&
        (present ? h("span.chip.good", "✓ all well") : h("span.chip.quiet", "switched off")),
      h("span.chip.quiet", seated ? `table ${table}` : "no seat"),
      hub.state.bots.includes(id) && h("span.chip.quiet", "bot"),
    ),
    h(
      "dl",
      fact(
        "Battery",
        battery === null
          ? "unknown"
          : [
              h("meter", { max: 100, low: 16, optimum: 100, value: battery, "aria-hidden": "true" }),
              ` ${battery}%`,
            ],
      ),
      fact("Signal", signal(handheld.rssi)),
      fact("Last contact", lastContact(handheld.last_contact_ms)),
      fact("Version", `${handheld.release} ${shortBuild(handheld.build)}`.trim() || "unknown"),
      fact("Board", handheld.board || "unknown"),
      fact("ID", id),
    ),
    handheld.outdated &&
      h("p.notice", "It speaks another version of the protocol. Plug it in and run fishbuzz flash."),
    handheld.unencrypted &&
      h(
        "p.notice",
        "Its firmware can't encrypt, so a receiver nearby could read its secret cards. ",
        "Plug it in once, and run fishbuzz flash.",
      ),
    handheld.lacks_game &&
      h("p.notice", `It doesn't have its table's game. ${howToGetGame(hub.state, [handheld])}.`),
    handheld.faults.map((fault) => h("p.notice", fault)),
    !seated && present && !handheld.outdated && menuWithButton("Seat at", tables, "Seat", seat),
  );
}

const fact = (name, value) => h("div", h("dt", name), h("dd", value));
