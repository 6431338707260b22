// A tablet as a table's clock.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, shows } from "./browser.js";
import { Hall, PATIENCE_MS, waitFor } from "./hall.js";
import { choose, enrolled, face, play, tap } from "./phones.js";

const browser = await launch();
after(() => browser.close());

const TABLE_1 = ["device", "Clock", "--tables", "1"];

/** Time stands still on it, but for `fastForward`, which fires each timer once at most, as a throttled tab does. */
async function tabletWithOwnTime(t, hall) {
  const tablet = await enrolled(t, browser, hall, TABLE_1, (page) => page.clock.install());
  await tablet.locator(".face").first().waitFor();
  await tablet.clock.pauseAt((await tablet.evaluate(() => Date.now())) + PATIENCE_MS);
  return tablet;
}

const press = (tablet, colour) => face(tablet, colour).dispatchEvent("pointerdown");

const hallsTimes = async (hall) => {
  const { clock } = await (await fetch(hall.url("api/game/1.json"))).json();
  return [clock?.white_ms, clock?.black_ms];
};

test("its time is within 100 ms after an hour of play in a throttled tab", async (t) => {
  const hall = await Hall.inPlay(t, 2, "--time-control", "20/40+7, 15+3");
  const tablet = await tabletWithOwnTime(t, hall);
  const expected = [2_407_000, 2_407_000];
  await press(tablet, "Black");
  for (let [ply, elapsed] = [0, 0]; elapsed < 3_600_000; ply++) {
    const [side, move, thought] = [
      ply % 2,
      Math.floor(ply / 2) + 1,
      1000 + ((ply * 7919 * 13) % 131_071),
    ];
    await tablet.clock.fastForward(thought);
    // The tablet's own date is put right in mid-game.
    if (ply === 11)
      await tablet.clock.setSystemTime(await tablet.evaluate(() => Date.now() + 600_000));
    await press(tablet, side === 0 ? "White" : "Black");
    expected[side] += (move < 20 ? 7000 : 3000) + (move === 20 ? 900_000 : 0) - thought;
    elapsed += thought;
  }
  await tablet.getByRole("button", { name: "Pause" }).dispatchEvent("click");
  await tablet.clock.resume();
  await waitFor(`the times ${expected}`, async () =>
    (await hallsTimes(hall)).every((ms, side) => Math.abs(ms - expected[side]) <= 100),
  );
  assert.deepEqual(await hall.rows("alerts"), []);
});

test("a delay runs out first, and a flag is reported although no timer saw it fall", async (t) => {
  const hall = await Hall.inPlay(t, 2, "--time-control", "G/5 d5");
  const tablet = await tabletWithOwnTime(t, hall);
  await press(tablet, "Black");
  for (const [colour, thought] of [
    ["White", 4000],
    ["Black", 65_000],
    ["White", 305_001],
  ]) {
    await tablet.clock.fastForward(thought);
    await press(tablet, colour);
  }
  await tablet.clock.resume();
  await shows(tablet, ".fallen", "0:00.0");
  await shows(tablet, '[data-side="Black"]', "4:00");
  const [alert] = await waitFor(
    "the alert",
    async () => (await hall.rows("alerts"))[0] && hall.rows("alerts"),
  );
  assert.equal(alert.what, "White's flag fell after 1 move");
});

test("an arbiter is called, rules at the board, and the clock follows", async (t) => {
  const hall = await Hall.inPlay(t, 2, "--time-control", "90+30");
  const [tablet, phone] = [
    await enrolled(t, browser, hall, TABLE_1),
    await enrolled(t, browser, hall, ["deputy", "Floor"]),
  ];
  await play(tablet, 1);
  await tap(tablet, "Arbiter");
  await tap(phone, "The players call the arbiter");
  await choose(phone, "Dismiss");
  await choose(phone, "Close the alert");

  await phone.locator("#game-1.playing").tap();
  await choose(phone, "Illegal move");
  await choose(phone, "White: Player 001");
  await shows(phone, "dialog .article", "Art. 7.5");
  await choose(phone, /Accept.*Black gets 2 minutes/);
  await shows(tablet, '[data-side="Black"] .digits', "1:32:");
  await phone.locator("#game-1.playing").tap();
  await shows(phone, "dialog", "illegal move ×1");

  await face(tablet, "Black").tap();
  await choose(phone, "Pause");
  await shows(tablet, ".hint", "Stopped by the arbiter");
  await hall.do("decide", "1", "--white-clock", "14:30", "--reason", "set wrongly");
  await shows(tablet, '[data-side="White"] .digits', "14:30");
  await choose(phone, "Resume");
  await shows(tablet, '.on[data-side="White"] .digits', /^(14:[0-2]|13:)/);

  const spare = await enrolled(t, browser, hall, ["device", "Spare", "--tables", "1"]);
  await shows(spare, '[data-side="Black"]', /1:32:.*Press to go on/);
});
