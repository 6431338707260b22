// A small blitz from check-in to standings, run from phones through all that can go wrong.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, shows } from "./browser.js";
import { freePort, Hall, waitFor } from "./hall.js";
import {
  assertFitsAThumb,
  choose,
  confirmOnTablet,
  enrolled,
  face,
  phoneAt,
  play,
  tap,
} from "./phones.js";

const browser = await launch();
after(() => browser.close());

const NAMES = [
  "Ash, Ada",
  "Birch, Ben",
  "Cedar, Cem",
  "Damson, Dee",
  "<b>Elm</b>, Eli",
  "Fir, Fay",
];

test("a blitz goes through a dropped network, a reload, a restart and a takeover", async (t) => {
  let hall = await Hall.open(t, NAMES, "--time-control", "3+2");
  await hall.do("change-section", "--rounds", "2");
  await hall.do("result-rules", "--fee", "5");
  await hall.do("take-requests", "check-in", "result");
  const standby = await hall.standby(t, await freePort());
  const results = async (round) =>
    (await hall.rows("pairings", "--round", round)).map((row) => row.result || "*");
  const becomes = (round, ...expected) =>
    waitFor(`${expected}`, async () => `${await results(round)}` === `${expected}`);
  const timesDone = async (words) => (await hall.rows("history", words)).length;

  const first = await enrolled(t, browser, hall, ["deputy", "Floor A"]);
  const second = await enrolled(t, browser, hall, ["deputy", "Floor B", "--tables", "2-3"]);
  const tablets = [];
  for (const table of ["1", "2"])
    tablets.push(await enrolled(t, browser, hall, ["device", `Clock ${table}`, "--tables", table]));
  const links = Object.fromEntries(
    (await hall.rows("player-links")).map((row) => [row.name, row.link]),
  );
  const [cem, fay] = [
    await phoneAt(t, browser, links["Cedar, Cem"]),
    await phoneAt(t, browser, links["Fir, Fay"]),
  ];

  await t.test("check-in is by a tap on the row, or by a request that is granted", async () => {
    await tap(cem, "check in");
    await tap(first, "Cedar, Cem asks to check in");
    await choose(first, "Grant");
    await tap(first, "Desk");
    for (const name of NAMES.filter((it) => it !== "Cedar, Cem"))
      await first.getByRole("checkbox", { name }).tap();
    await tap(first, "Pay 5");
    await shows(first, "h2", "6 of 6 checked in");
    await waitFor("the fee", () => timesDone("paid"));
    assert.equal(await first.locator(".row b b, .row bdi *").count(), 0);
    await assertFitsAThumb(first);
    await tap(first, "To do");
    await hall.do("pair");
    await hall.do("publish", "--start");
  });

  await t.test(
    "a tablet plays on without the network and through a reload, and the hall gets it all",
    async () => {
      await shows(tablets[0], ".face", "Ash, Ada");
      await play(tablets[0], 2);
      await shows(first, "#game-1 .time.runs", /\d:\d\d/);
      await tablets[0].context().setOffline(true);
      await face(tablets[0], "White").tap();
      await shows(tablets[0], "#link", "No connection");
      await face(tablets[0], "Black").tap();
      await tablets[0].context().setOffline(false);
      await tablets[0].reload();
      await shows(tablets[0], ".face.on", "Move 4");
      await assertFitsAThumb(tablets[0]);
      await confirmOnTablet(tablets[0], "1-0");
      await tap(first, /Ash, Ada.*1-0\?/);
      await assertFitsAThumb(first);
      await choose(first, "Ash, Ada wins");
      await becomes("1", "1-0", "*", "*");
    },
  );

  await t.test("a tap whose answer is lost is carried out once, after a reload", async () => {
    assert.equal(await second.locator("#game-1").count(), 0);
    await second.route("**/execute", async (route) => {
      await route.fetch();
      await route.abort();
    });
    await second.locator("#game-2").tap();
    await choose(second, "Draw");
    await becomes("1", "1-0", "1/2-1/2", "*");
    await shows(second, ".echo", "1 to send");
    await second.unrouteAll({ behavior: "ignoreErrors" });
    await second.reload();
    await second.waitForFunction(() => !Object.values(localStorage).join().includes('"waiting"'));
    assert.equal(await timesDone("1/2-1/2"), 1);
    assert.equal(await second.locator(".alarm").count(), 0);
  });

  await t.test(
    "players' reports that differ are an alert, and once they agree they are confirmed",
    async () => {
      for (const player of [cem, fay]) {
        await player.reload();
        await tap(player, "I won");
        await choose(player, "Report it");
        await shows(player, ".row", "Waits for an arbiter");
      }
      await shows(second, ".alarm", "The results disagree");
      await tap(fay, "I lost");
      await choose(fay, "Report it");
      await tap(second, /Cedar, Cem.*1-0\?/);
      await choose(second, "Cedar, Cem wins");
      await becomes("1", "1-0", "1/2-1/2", "1-0");
      await hall.do("pair");
      await hall.do("publish", "--start");
    },
  );

  await t.test(
    "taps wait out a restart, and the later of two that differ is shown the other",
    async () => {
      for (const phone of [first, second]) await shows(phone, "#game-6", "3");
      await second.context().setOffline(true);
      await hall.kill();
      for (const [phone, result] of [
        [first, "1-0"],
        [second, "0-1"],
      ]) {
        await shows(phone, "#link", "No connection");
        await phone.locator("#game-6").tap();
        await choose(phone, result);
      }
      await hall.serve();
      await becomes("2", "*", "*", "1-0");
      await second.context().setOffline(false);
      await shows(second, "dialog", "Floor A has just entered 1-0, and you 0-1");
      await choose(second, "Scoresheets checked");
      await choose(second, "Enter mine instead");
      await becomes("2", "*", "*", "0-1");
    },
  );

  await t.test("phones and tablets follow a takeover with all that they hold", async () => {
    for (const tablet of tablets) {
      await shows(tablet, ".strip", "round 2");
      await play(tablet, 1);
    }
    await waitFor("the standby", async () => /in step/.test(await hall.do("safety")));
    await hall.kill();
    await confirmOnTablet(tablets[0], "0-1");
    await first.locator("#game-5").tap();
    await choose(first, "Draw");
    hall = await standby.promote();
    await becomes("2", "*", "1/2-1/2", "0-1");
    await tap(first, /0-1\?/);
    await choose(first, "0-1");
    await becomes("2", "0-1", "1/2-1/2", "0-1");
    await shows(tablets[1], ".hint", "The arbiter has the result");
  });

  await hall.do("close");
  const points = (await hall.rows("standings")).map((row) => Number(row.PTS));
  assert.deepEqual([points[0], points.reduce((sum, it) => sum + it)], [2, 6]);
  assert.deepEqual(await hall.rows("alerts"), []);
});
