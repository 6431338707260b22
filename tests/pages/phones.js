// Phones and tablets, for the tests of the pages that can write.

import assert from "node:assert/strict";
import { PHONE, shows } from "./browser.js";
import { PATIENCE_MS } from "./hall.js";

/**
 * Opens an address on a phone of its own, whose owner has accepted the hall's certificate. It fails the
 * test if a script throws, a dialog opens or anything beyond this machine is asked for.
 */
export async function phoneAt(test, browser, url, prepare = () => {}) {
  const page = await browser.newPage({ ...PHONE, hasTouch: true, ignoreHTTPSErrors: true });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("console", (said) => /Content Security/.test(said.text()) && faults.push(said.text()));
  page.on("request", (it) => new URL(it.url()).hostname === "127.0.0.1" || faults.push(it.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await prepare(page);
  await page.goto(url);
  return page;
}

/** Invites a phone, scans the code, and admits it by the digits that it shows. */
export async function enrolled(test, browser, hall, invitation, prepare) {
  const [address] = (await hall.do("invite", ...invitation, "--phone")).split("\n");
  const page = await phoneAt(test, browser, address, prepare);
  await hall.do("admit", await page.locator(".short-code").textContent());
  await page.locator("header, .strip").waitFor();
  return page;
}

export const tap = (page, name) => page.getByRole("button", { name }).first().tap();

/** The same in the sheet that is open. */
export const choose = (page, name) =>
  page.locator("dialog").getByRole("button", { name }).first().tap();

export const face = (page, colour) => page.locator(`.face[data-side="${colour}"]`);

/** Black starts White's clock, and each then presses so many times. */
export async function play(tablet, moves) {
  await shows(tablet, '[data-side="Black"] .hint', "Press to");
  await face(tablet, "Black").tap();
  for (let move = 0; move < moves; move++) {
    for (const colour of ["White", "Black"]) await face(tablet, colour).tap();
  }
}

export async function confirmOnTablet(tablet, result) {
  await tap(tablet, "Result");
  await choose(tablet, result);
  for (const colour of ["White", "Black"]) await face(tablet, colour).tap();
  await shows(tablet, ".hint", "waits for the arbiter");
}

/** No page scrolls sideways, and all that can be tapped is large enough for a thumb. */
export async function assertFitsAThumb(page) {
  const faults = await page.evaluate(() => {
    const small = [
      ...document.querySelectorAll("button, select, input:not([type=checkbox])"),
    ].filter((it) => {
      const { width, height } = it.getBoundingClientRect();
      return width > 0 && Math.min(width, height) < 44;
    });
    const isTooWide = document.documentElement.scrollWidth > innerWidth;
    const beyond = [...document.querySelectorAll("body *")].filter(
      (it) => isTooWide && it.getBoundingClientRect().right > innerWidth,
    );
    return [...small, ...beyond].map((it) => it.outerHTML).concat(isTooWide ? ["too wide"] : []);
  });
  assert.deepEqual(faults, []);
}
