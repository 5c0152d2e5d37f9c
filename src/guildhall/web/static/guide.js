// @ts-check
/** Shows a guided game's lessons, one at a time. This browser remembers which were read. */

import { announce } from "./announcer.js";
import { all, byId } from "./dom.js";
import { narrow } from "./drawer.js";

/** @typedef {{title: string, html: string, point: string, stay: boolean}} Lesson */

const panel = document.getElementById("guide");
const READ = `guide:${byId("main").dataset.table}`;
const SKIPPED = "*";
/** @type {Set<string>} */
const read = new Set(JSON.parse(localStorage.getItem(READ) ?? "[]"));
/** @type {Lesson[]} */
let due = [];
/** @type {Lesson | undefined} */
let shown;

/** @param {Lesson[]} lessons Those that fit the position. */
export function teach(lessons = due) {
  if (!panel) return;
  due = lessons;
  localStorage.setItem(READ, JSON.stringify([...read]));
  const lesson = read.has(SKIPPED) ? undefined : due.find(({ title }) => !read.has(title));
  byId("lesson").hidden = !lesson;
  byId("no-lesson").hidden = Boolean(lesson);
  if (lesson) {
    byId("lesson-title").textContent = lesson.title;
    byId("lesson-text").innerHTML = lesson.html;
    if (lesson.title !== shown?.title) {
      announce(`Guide: ${lesson.title}. ${byId("lesson-text").textContent}`);
    }
  }
  const fresh = lesson?.title !== shown?.title;
  shown = lesson;
  for (const old of all(".pointed-out")) old.classList.remove("pointed-out");
  for (const part of lesson?.point ? all(lesson.point) : []) part.classList.add("pointed-out");
  // On a phone a lesson stays in sight, and the idle panel stays out of the way.
  const home = all(lesson && narrow.matches ? ".table-bar" : "#guide-place")[0];
  if (panel.parentElement !== home) home.append(panel);
  if (fresh) all(".pointed-out")[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * A move that is made while a lesson shows ends it, unless it is one that takes several.
 * @returns {() => void} To call once it is made. Its frame may show the next lesson sooner.
 */
export function learning() {
  const lesson = shown;
  return () => {
    if (lesson && !lesson.stay) read.add(lesson.title);
    teach();
  };
}

/** @param {string} button The `data-guide` of the one pressed. */
export function steerGuide(button) {
  if (button === "again") read.clear();
  else read.add(button === "next" && shown ? shown.title : SKIPPED);
  teach();
}

narrow.addEventListener("change", () => teach());
