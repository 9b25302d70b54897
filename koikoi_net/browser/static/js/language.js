// Each language is a page of its own. The player's choice is kept here, so it needs no server.

import { recall, remember } from "./memory.js";

function goTo(link) {
  location.replace(link.href + location.hash);
}

/** A static host cannot read the browser's wishes, so an exported copy does. */
function wishedLanguage() {
  if (!document.querySelector("meta[http-equiv]")) return null;
  const offered = [...document.querySelectorAll("a[hreflang]")].map((link) => link.hreflang);
  const written = (tag) => {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  };
  const met = navigator.languages.map((wish) => offered.find((tag) => written(tag) === written(wish)));
  return met.find(Boolean);
}

/** Whether the page is on its way to the language that the player chose earlier. */
export function leavesForChosenLanguage() {
  const chosen = recall("language") ?? wishedLanguage();
  const link = [...document.querySelectorAll("a[hreflang]")].find((a) => a.hreflang === chosen);
  const here = location.href.split("#")[0];
  // An address that names a language is a choice too.
  const isNamed = [...document.querySelectorAll("a[hreflang]")].some((a) => a.href === here);
  if (!link || isNamed || chosen === document.documentElement.lang) return false;
  goTo(link);
  return true;
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[hreflang]");
  if (!link) return;
  event.preventDefault();
  remember("language", link.hreflang);
  if (link.hreflang !== document.documentElement.lang) goTo(link);
});
