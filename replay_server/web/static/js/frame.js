// What every page of the server has: dates in the reader's zone, and the choice of language.

const page = document.documentElement.lang;
// A British reader of the English page gets British dates.
const locale = navigator.languages.find((tag) => tag.split("-")[0] === page) ?? page;

for (const time of document.querySelectorAll("time[datetime]")) {
  const moment = new Date(time.dateTime);
  time.textContent = moment.toLocaleDateString(locale, { dateStyle: "medium" });
  time.title = moment.toLocaleString(locale, { dateStyle: "full", timeStyle: "long" });
}

/** The reader's own start or end of a day, which the server would otherwise take in UTC. */
function edgeOf(day, isEnd) {
  const local = `${day}T${isEnd ? "23:59:59.999999" : "00:00"}`;
  const behind = new Date(local).getTimezoneOffset();
  const [hours, minutes] = [Math.abs(behind) / 60, Math.abs(behind) % 60].map((number) =>
    String(Math.trunc(number)).padStart(2, "0"),
  );
  return `${local}${behind > 0 ? "-" : "+"}${hours}:${minutes}`;
}

addEventListener("formdata", ({ target, formData }) => {
  for (const { name, value } of target.querySelectorAll("input[type=date]")) {
    if (value) formData.set(name, edgeOf(value, ["to", "until"].includes(name)));
  }
});

// After Back, a field would still hold what was typed later, and filter from a closed panel.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const form of document.querySelectorAll("form[autocomplete=off]")) form.reset();
});

// The choice is in a cookie by now, and a link that is passed on should not make it for others.
const address = new URL(location);
if (address.searchParams.has("lang")) {
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}

const languages = document.querySelector(".languages");
if (languages) {
  addEventListener("click", ({ target }) => {
    if (!languages.contains(target)) languages.open = false;
    else if (target.hreflang) target.hash = location.hash; // which names the move in a replay
  });
  addEventListener("focusin", ({ target }) => {
    if (!languages.contains(target)) languages.open = false;
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !languages.open) return;
    languages.open = false;
    languages.querySelector("summary").focus();
  });
}
