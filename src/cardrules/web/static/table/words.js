// Translates the scripts' own words. Whatever is about a game comes from the library, already translated.
//
// The English stands where it is used. Its Japanese is in the library's catalogue, `cardrules.po`,
// from which the build writes `japanese.js`.

import JAPANESE from "./japanese.js";

/** @typedef {((english: string, value?: string | number) => string) & {lang: "en" | "ja"}} Say */

/**
 * Makes a function that gives a text in this language, with a value in place of `{0}`.
 * @param {string} language
 * @returns {Say}
 */
export function voice(language) {
  /** @type {"en" | "ja"} */
  const lang = language.toLowerCase().startsWith("ja") ? "ja" : "en";
  /** @type {(english: string, value?: string | number) => string} */
  const say = (english, value = "") => (lang === "ja" ? (JAPANESE[english] ?? english) : english).replace("{0}", () => String(value));
  return Object.assign(say, { lang });
}

/** For a page that is all in one language. */
export const say = voice(document.documentElement.lang);

/** @type {(say: Say) => string} The label of a button that changes the language. */
export const otherLanguage = ({ lang }) => (lang === "ja" ? "English" : "日本語");
