// Enrolment, an alert at the board, a captain, the door and the entry form.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, placementOn, shows } from "./browser.js";
import { Hall, waitFor } from "./hall.js";
import { assertFitsAThumb, choose, enrolled, phoneAt, tap } from "./phones.js";

const browser = await launch();
after(() => browser.close());

const MARKUP = '<img src=x onerror="alert(1)">';

test("a code works on one phone, and a phone that is revoked is told so", async (t) => {
  const hall = await Hall.inPlay(t, 2);
  const [address] = (await hall.do("invite", "deputy", "Floor", "--phone")).split("\n");
  const phone = await phoneAt(t, browser, address);
  const code = await phone.locator(".short-code").textContent();
  assert.equal((await hall.rows("phones"))[0].shows, code);
  await shows(await phoneAt(t, browser, address), "main", "This code has been used");

  await phone.goto(address);
  await shows(phone, ".short-code", code);
  await hall.do("admit", "Floor");
  await shows(phone, "#game-1", "Player 001");
  await hall.do("revoke", "Floor");
  await shows(phone, "#link", "has been revoked");
});

test("a ticket that begins with a dash reaches the hall", async (t) => {
  const hall = await Hall.inPlay(t, 2);
  const [address] = (await hall.do("invite", "deputy", "Floor", "--phone")).split("\n");
  const phone = await phoneAt(t, browser, address.replace(/#.*/, "#-AAAAAAAAAAAAAAA"));
  await shows(phone, "main", "ask the chief arbiter for a new one");
});

test("a claim is put to the Laws, shown with its diagram, and overruled with a reason", async (t) => {
  const hall = await Hall.inPlay(t, [MARKUP, "Birch, Ben"]);
  await hall.do("moves", "1", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  const phone = await enrolled(t, browser, hall, ["deputy", "Floor"]);
  await phone.locator("#game-1").tap();
  await choose(phone, "Claim");
  await phone.getByLabel("The move written down").fill("Ng8");
  await choose(phone, "Black: Birch");
  await shows(phone, "dialog .article", "Art. 9.2");
  await shows(phone, "dialog .position", MARKUP);
  await shows(phone, "dialog .main", /Accept.*½-½/);
  assert.equal(await placementOn(phone), "rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR");
  await assertFitsAThumb(phone);

  await choose(phone, "Own ruling");
  await phone.getByLabel("Your ruling").fill("The move was not written down.");
  await choose(phone, "I saw it");
  await choose(phone, "Give this ruling");
  await waitFor(
    "the ruling",
    async () => (await hall.rows("alerts", "--all"))[0].closed_by === "Floor",
  );
  assert.equal(await phone.locator("img").count(), 0);
});

test("a result is undone by a tap, even one that was made with no network", async (t) => {
  const hall = await Hall.inPlay(t, 2);
  const phone = await enrolled(t, browser, hall, ["deputy", "Floor"]);
  await phone.locator("#game-1").tap();
  await phone.context().setOffline(true);
  await choose(phone, "No-show");
  await choose(phone, "Player 002 has not come");
  await tap(phone, "Undo");
  await shows(phone, ".echo", "2 to send");
  await phone.context().setOffline(false);
  await shows(phone, ".echo", "Saved");
  assert.match(await hall.do("history"), /Undid.*\n.*\+\/-/s);
  await shows(phone, ".group", "Results to come");
});

test("insisting overwrites the result that the phone was shown, and no other", async (t) => {
  const hall = await Hall.inPlay(t, 2);
  const result = async () => (await hall.rows("pairings"))[0].result;
  const phone = await enrolled(t, browser, hall, ["deputy", "Floor"]);
  const insist = async (theirs, own) => {
    await shows(phone, "dialog", `has just entered ${theirs}, and you ${own}`);
    await choose(phone, "Scoresheets checked");
    await choose(phone, "Enter mine instead");
  };
  await shows(phone, "#game-1", "Player 001");

  // The phone's rows stay as they were before the restart, and its taps get through.
  await phone.route("**/floor", (route) => route.abort());
  await hall.kill();
  await hall.serve();
  await hall.do("result", "1", "1-0");
  await phone.locator("#game-1").tap();
  await choose(phone, "0-1");
  await insist("1-0", "0-1");
  await waitFor("0-1", async () => (await result()) === "0-1");

  // Now its rows run ahead of the refusal, which is read only after a third result has come.
  await hall.do("result", "1", "1-0", "--reason", "appeal");
  await tap(phone, "Boards");
  await phone.locator("#game-1").tap();
  await choose(phone, "No-show");
  await choose(phone, "Neither has come");
  await shows(phone, "dialog", "has just entered 1-0");
  await phone.keyboard.press("Escape");
  await hall.do("result", "1", "1/2-1/2", "--reason", "agreed");
  await phone.unrouteAll();
  await shows(phone, "#game-1 .result", "½-½");
  await tap(phone, "To do");
  await tap(phone, /has just entered 1-0/);
  await insist("1-0", "-/-");
  await shows(phone, "dialog", "has just entered ½-½, and you -/-");
  assert.equal(await result(), "1/2-1/2");
});

test("a captain hands in a line-up, is told of a bad one, and reports a board", async (t) => {
  const hall = await Hall.withTeams(t, ["Ash", "Elm"]);
  const captain = await enrolled(t, browser, hall, ["captain", "Elm's captain", "--team", "Elm"]);
  const handIn = async (board, name) => {
    await tap(captain, "the line-up");
    await captain.getByLabel(board).selectOption({ label: `${name}, Elm 2350` });
    await choose(captain, "Hand in");
  };
  await handIn("Board 1, Black", "Five");
  await shows(captain, "dialog", "Elm, board 1: Five, Elm sits above");
  await choose(captain, "Let it go");
  await handIn("Board 4, White", "Five");
  await shows(captain, "main", /Handed in/);
  assert.doesNotMatch(await captain.content(), /One, Ash/);
  await assertFitsAThumb(captain);

  const deputy = await enrolled(t, browser, hall, ["deputy", "Floor"]);
  await tap(deputy, /Ash.*To come/);
  await choose(deputy, "Hand in");
  await waitFor("both line-ups", async () =>
    (await hall.rows("line-ups")).every((row) => row.line_up === "handed in"),
  );

  await hall.do("start");
  await tap(captain, /One, Elm.*One, Ash/);
  await choose(captain, "One, Elm won");
  await shows(captain, ".proposed", "1-0?");
  assert.match((await hall.rows("requests"))[0].what, /One, Elm reports 0-1/);
});

test("the door takes a request by name, and the entry form feeds a list that is never public", async (t) => {
  const hall = await Hall.open(t, ["Ångström, Åsa", "Birch, Ben"]);
  await shows(await phoneAt(t, browser, hall.url("enter")), "main", "takes no requests here");
  await hall.do("take-requests", "bye", "entry");
  const door = await enrolled(t, browser, hall, ["door", "Door"]);
  await door.getByLabel("Your name").fill("asa ang");
  await tap(door, "Ångström");
  assert.equal(await door.getByRole("button", { name: /Withdraw|check in/ }).count(), 0);
  await tap(door, "Ask for a bye");
  await door.getByLabel("Round").selectOption("3");
  await choose(door, "Ask");
  await shows(door, ".row", "Half-point bye in round 3");
  await assertFitsAThumb(door);

  const visitor = await phoneAt(t, browser, hall.url("enter"));
  await visitor.getByLabel("Surname").fill(MARKUP);
  await visitor.getByLabel("E-mail").fill("new@chess.example");
  await assertFitsAThumb(visitor);
  await tap(visitor, "Ask to enter");
  await shows(visitor, "main", `${MARKUP} is on the waiting list`);

  assert.deepEqual(
    (await hall.rows("requests")).map((row) => row.details),
    ["", "contact new@chess.example"],
  );
  await hall.do("grant", "1", "2");
  await hall.do("publish-start-list");
  assert.match(await hall.do("players"), /half bye R3/);
  for (const path of ["players.html", "player/3.html", "api/event.json"]) {
    assert.doesNotMatch(await (await fetch(hall.url(path))).text(), /chess\.example/);
  }
});

test("a club night's attendance is taken afresh, at the desk and by the members themselves", async (t) => {
  const names = ["Ash, Ada", "Birch, Ben", "Cedar, Cem", "Damson, Dee"];
  const hall = await Hall.open(t, names, "--preset", "club", "--system", "keizer");
  await hall.do("take-requests", "check-in", "bye");
  const [ada, , , dee] = (await hall.rows("player-links")).map((row) => row.link);
  const phone = await enrolled(t, browser, hall, ["deputy", "Desk"]);
  await shows(phone, "main", "take attendance");
  await tap(phone, "Desk");
  for (const name of names.slice(0, 2)) await phone.getByRole("checkbox", { name }).tap();
  await phone.locator("#player-3").getByRole("button", { name: "Away" }).tap();
  await choose(phone, "on duty");
  await shows(phone, "#player-3", "on duty");
  await assertFitsAThumb(phone);
  await shows(phone, ".echo", "Saved · Cedar");
  for (const verb of ["pair", "publish --start", "result 1 1-0"]) await hall.do(...verb.split(" "));
  await shows(phone, "h2", "0 of 4 checked in");

  await tap(await phoneAt(t, browser, ada), "check in");
  await tap(phone, "To do");
  await tap(phone, "Ash, Ada asks to check in");
  await choose(phone, "Grant");
  await tap(phone, "Desk");
  await shows(phone, "h2", "1 of 4 checked in");
  const member = await phoneAt(t, browser, dee);
  await tap(member, "I cannot come");
  await choose(member, "Ask");
  await shows(member, ".row", "Notice of absence for round 2");
  await member.goto(hall.url("section/1/round/1.html"));
  await shows(member, "tr", /Cedar, Cem.*on duty/);
});
