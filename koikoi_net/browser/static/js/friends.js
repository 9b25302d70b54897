// The home's friends. A tap on one meets them, unless there is something to settle first.

import { on } from "./messages.js";
import { chosenRules } from "./rules-form.js";
import { drawer, isShown, open, openDrawer, screen } from "./screens.js";
import { attemptIn, row } from "./shelf.js";
import { begin, playerName } from "./sitting.js";
import { el, fill, say, stamp, text } from "./viewer.js";

const ON_THE_FIRST_SCREEN = 3;

const home = screen("home");
const ui = screen("friends");
const menu = drawer("friend");
const forgetting = drawer("forget");
// A page that cannot invite has no relay at which to wait.
const hasRelay = Boolean(home.host);

let friend;

function meet({ key }, rules = null) {
  begin({ do: "meet", name: playerName(), key, rules });
}

function isMetByTap({ canMeet, doubt }) {
  return hasRelay && canMeet && !doubt;
}

function tappable(listed) {
  const { name, record, doubt } = listed;
  const action = () => (isMetByTap(listed) ? meet(listed) : choose(listed));
  const label = isMetByTap(listed) && el("i", { class: "play-again" }, text("friends.play"));
  const title = [el("bdi", {}, name), label];
  return row(action, title, doubt ? el("em", {}, text("friends.doubt")) : record);
}

function line(listed) {
  const about = stamp("about-friend").firstElementChild;
  about.ariaLabel = about.title = text("friends.about", { name: listed.name });
  about.addEventListener("click", () => choose(listed));
  return el("li", {}, tappable(listed), about);
}

function list() {
  attemptIn(ui.root, async (ask) => {
    const { friends, own } = await ask("list friends");
    const nearest = friends.filter(isMetByTap).slice(0, ON_THE_FIRST_SCREEN);
    fill(
      home.nearest,
      nearest.map((listed) => el("li", {}, tappable(listed))),
    );
    home.friends.hidden = !nearest.length;
    fill(ui.list, friends.map(line));
    ui.none.hidden = friends.length > 0;
    ui.how.hidden = !friends.some(isMetByTap);
    ui.own.hidden = !own;
    fill(ui.fingerprint, own);
  });
}

function choose(listed) {
  const { name, fingerprint, record, doubt, canMeet } = (friend = listed);
  for (const heading of [menu.heading, forgetting.heading]) say(heading, name);
  say(menu.record, record);
  say(menu.fingerprint, fingerprint);
  say(menu.terms, home.terms.textContent);
  menu.doubt.hidden = menu.otherwise.hidden = !doubt;
  fill(menu.warning, doubt?.warning);
  fill(menu.same, doubt?.label);
  menu.ways.hidden = !isMetByTap(listed);
  menu.unmet.hidden = canMeet || !hasRelay;
  menu.name.value = doubt ? "" : name;
  fill(menu.root.querySelector(".refusal"));
  openDrawer("friend");
}

function change({ root }, to, fields) {
  // Not in the drawer itself, since closing that does not stop it.
  attemptIn(root.lastElementChild, async (ask) => {
    await ask(to, { key: friend.key, ...fields });
    menu.root.close();
    list();
  });
}

menu.meet.addEventListener("click", () => meet(friend));
menu.propose.addEventListener("click", () => meet(friend, chosenRules()));
menu.same.addEventListener("click", () => change(menu, "same", { as: friend.doubt.same }));
menu.renaming.addEventListener("submit", (event) => {
  event.preventDefault();
  change(menu, "rename", { name: menu.name.value });
});
forgetting.forget.addEventListener("click", () => {
  forgetting.root.close();
  change(ui, "forget");
});

home.toFriends.addEventListener("click", () => {
  open("friends");
  list();
});
on("home", ({ hasFriends }) => hasFriends && isShown("home") && list());
