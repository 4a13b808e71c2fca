// Translates the scripts' own words. Whatever is about a game comes from the library, already translated.
//
// The English stands where it is used. Its Japanese is in the library's catalogue, `cardrules.po`,
// from which the build writes `japanese.js`.

import JAPANESE from "./japanese.js";

/** @typedef {((english: string, ...values: (string | number)[]) => string) & {lang: "en" | "ja"}} Say */

/**
 * Makes a function that gives a text in this language, with values in place of `{0}` and `{1}`.
 * @param {string} language
 * @returns {Say}
 */
export function voice(language) {
  /** @type {"en" | "ja"} */
  const lang = language.toLowerCase().startsWith("ja") ? "ja" : "en";
  /** @type {(english: string, ...values: (string | number)[]) => string} */
  const say = (english, ...values) => (lang === "ja" ? (JAPANESE[english] ?? english) : english).replace(/\{(\d)\}/g, (_, at) => String(values[at] ?? ""));
  return Object.assign(say, { lang });
}

/** For a page that is all in one language. */
export const say = voice(document.documentElement.lang);

/** @type {(say: Say) => string} The label of a button that changes the language. */
export const otherLanguage = ({ lang }) => (lang === "ja" ? "English" : "日本語");
