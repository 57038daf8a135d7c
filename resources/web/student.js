// The student page. It is a consumer like any other: its position is its own, and only a commit tells the broker.

const pollMs = 1000;
let topics = [];
let seen = null; // The last answer of peek.
let partition = 0;
let shownPartition = 0;
let positions = {}; // By partition. A reload forgets them, as a crash would.
let selected = null;
let followsEnd = true;
let lastCall = null;
let looks = 0;
let lookNumber = 0;
let timer = 0;

const part = encodeURIComponent;
const topicPath = () => `/topics/${part(kept.topic)}`;
const memberPath = () => `${topicPath()}/members/${part(kept.member)}`;
const hasSeveral = () => seen !== null && seen.partitions.length > 1;
const get = (path) => send({ method: "GET", path, pass: kept.token }, 5000);
const named = (number) => (hasSeveral() ? `P${number} ` : "");

function say(id, text, isError = false) {
  byId(id).textContent = text;
  byId(id).classList.toggle("error", isError);
}

/** Sends what a button asks for, and shows it as curl. Returns the reply's JSON, or null after saying why not. */
async function act(where, method, path, body) {
  lastCall = { method, path, body, pass: kept.token };
  showCurl();
  const reply = await send(lastCall);
  byId("reply").textContent = reply.text.slice(0, 4000);
  if (!reply.ok) say(where, reply.problem, true);
  return reply.ok ? reply.json : null;
}

function showCurl() {
  const isWindows = kept.isWindows ?? onWindows;
  byId("last").hidden = false;
  byId("windows").setAttribute("aria-pressed", isWindows);
  byId("curl").textContent = curlOf(lastCall, isWindows);
}

function showWelcome(needsCode) {
  clearTimeout(timer);
  byId("desk").hidden = true;
  byId("welcome").hidden = false;
  byId("code-row").hidden = !needsCode;
  byId("code").required = needsCode;
  byId("name").value ||= kept.name || "";
  byId("who").textContent = "";
  byId(byId("name").value && needsCode ? "code" : "name").focus();
}

async function enter() {
  const path = `/join${queryOf({ name: byId("name").value.trim() })}`;
  const reply = await send({ method: "POST", path, pass: byId("code").value }, 5000);
  say("refusal", reply.problem, true);
  if (!reply.ok) return;
  const { name, token } = reply.json;
  keep({ name, token, group: name, member: null });
  byId("key").value = name;
  say("notice", "");
  showDesk();
}

function showDesk() {
  byId("welcome").hidden = true;
  byId("desk").hidden = false;
  byId("who").textContent = kept.name;
  byId("group").value = kept.group;
  look(true);
}

function showTopics() {
  const names = topics.map((it) => it.topic);
  if (!names.includes(kept.topic)) startOver({ topic: names[0] ?? null, member: null });
  const list = byId("topic");
  if ([...list.options].map((it) => it.value).join("\n") !== names.join("\n"))
    list.replaceChildren(...names.map((name) => new Option(name, name)));
  list.value = kept.topic;
}

function startOver(changes) {
  keep(changes);
  [seen, partition, positions, selected, followsEnd] = [null, 0, {}, null, true];
  ["produced", "consumed", "record"].forEach((id) => say(id, ""));
}

/** Asks what there is to see, now and then every second. An answer that a later question has overtaken is dropped. */
async function look(atAll = false) {
  clearTimeout(timer);
  const number = ++lookNumber;
  if (atAll || looks++ % 4 === 0) {
    const [me, listed] = await Promise.all([get("/me"), get("/topics")]);
    if (number !== lookNumber) return;
    if (me.status === 401) {
      keep({ token: null });
      say("notice", "Sharing has begun anew. Join again with the new code.");
      return showWelcome(true);
    }
    const stop = me.json.muted ? "The teacher has muted you." : me.json.frozen ? "The teacher has frozen all writes." : "";
    say("notice", me.problem || (stop && `${stop} You can still read.`));
    if (listed.ok) {
      topics = listed.json.topics;
      showTopics();
    }
  }
  if (kept.topic) {
    const limit = cellsThatFit();
    const position = positions[partition];
    const offset = followsEnd || position === undefined ? null : Math.max(0, position - Math.ceil(limit / 2));
    const end = seen?.partitions[partition]?.high_watermark ?? Infinity;
    const from = offset !== null && offset + limit < end ? offset : null;
    const reply = await get(`${topicPath()}/peek${queryOf({ partition, offset: from, limit, group: kept.group, member: kept.member })}`);
    if (number !== lookNumber) return;
    if (reply.ok) notice(reply.json);
    else looks = 0;
    if (reply.status === 404 || reply.status === 400) startOver({});
    else if (!reply.ok) say("notice", reply.problem);
  }
  draw();
  if (!document.hidden) timer = setTimeout(look, pollMs);
}

/** Takes in what has changed behind our back: a rebalance, or a membership that has run out. */
function notice(latest) {
  seen = latest;
  if (kept.member && !seen.assignment && seen.state !== "PreparingRebalance" && seen.state !== "CompletingRebalance") {
    keep({ member: null });
    positions = {};
    say("consumed", "You are no longer a member. One that does not consume for 5 minutes is dropped.");
  }
  const owned = (seen.assignment || []).map((it) => it.partition);
  for (const it of seen.partitions) {
    if ((kept.member && !owned.includes(it.partition)) || positions[it.partition] > it.high_watermark)
      delete positions[it.partition];
  }
}

function lagText(it) {
  return it.committed_offset === null ? "no commit" : `lag ${Math.max(0, it.high_watermark - it.committed_offset)}`;
}

function drawPartitions(owned) {
  const row = byId("partitions");
  row.hidden = !hasSeveral();
  const shown = hasSeveral() ? seen.partitions : [];
  [...row.children].slice(shown.length).forEach((button) => button.remove());
  shown.forEach((it, i) => {
    const button = row.children[i] || row.appendChild(make("button", { className: "small" }));
    button.textContent = `${owned.includes(i) ? "★ " : ""}P${i} · ${lagText(it)}`;
    button.setAttribute("aria-pressed", i === partition);
    if (i === partition && shownPartition !== i) row.scrollLeft = button.offsetLeft - row.offsetLeft - 40;
    button.onclick = () => {
      [partition, selected] = [i, null];
      say("record", "");
      look();
    };
  });
  shownPartition = partition;
}

function draw() {
  const here = seen?.partitions[seen.partition];
  const owned = (seen?.assignment || []).map((it) => it.partition);
  drawPartitions(owned);
  const offsets = {
    end: here?.high_watermark ?? null,
    committed: here?.committed_offset ?? null,
    position: positions[seen?.partition] ?? null,
    selected,
  };
  drawStrip(seen || { cells: [] }, offsets, (cell) => {
    selected = cell.offset;
    say("record", `offset ${cell.offset}  key ${cell.key}\n${cell.value}`);
    draw();
  });

  const share = owned.length ? `you own ${owned.map((it) => `P${it}`).join(", ")}` : seen?.state === "Stable" ? "you are idle: every partition is taken" : "rebalancing";
  const members = !seen?.members ? "" : ` · ${seen.members} member${seen.members === 1 ? "" : "s"}${kept.member ? `, ${share}` : ""}`;
  say("standing", here ? `Group ${kept.group}: ${lagText(here)}${members}` : kept.topic ? "" : "There is no topic yet. Make one.");
  byId("membership").textContent = kept.member ? "Leave group" : "Join group";
  for (const id of ["group", "topic", "new-topic"]) byId(id).disabled = Boolean(kept.member);
  for (const id of ["produce", "consume", "commit", "rewind", "membership"]) byId(id).disabled = !here;
  byId("rewind").disabled ||= Boolean(kept.member);
}

async function produce() {
  // In the query the value reaches the log exactly as typed. A phone makes quotes curly, and JSON needs them straight.
  const typed = byId("value").value;
  const value = /^\s*[[{]/.test(typed) ? typed.replace(/[“”]/g, '"') : typed;
  const reply = await act("produced", "POST", `${topicPath()}/produce${queryOf({ key: byId("key").value || null, value })}`);
  if (!reply) return;
  [partition, followsEnd, selected] = [reply.partition ?? 0, true, reply.offset];
  say("record", "");
  say("produced", `Stored at ${named(partition)}offset ${reply.offset}.`);
}

async function consume() {
  const from = { group: kept.group, partition: hasSeveral() ? partition : null, offset: positions[partition], limit: 1 };
  const reply = await act("consumed", "GET", kept.member ? `${memberPath()}/poll?limit=1` : `${topicPath()}/consume${queryOf(from)}`);
  if (!reply) return void delete positions[partition];
  const reads = kept.member ? reply.partitions : [{ ...reply, partition }];
  reads.forEach((it) => (positions[it.partition] = it.next_offset));
  const read = reads.find((it) => it.messages.length > 0);
  followsEnd = false;
  if (!read) return say("consumed", kept.member && !reply.assignment.length ? "You own no partition to read." : "Nothing new. You are at the end.");
  [partition, selected] = [read.partition, read.messages[0].offset];
  say("consumed", `Read ${named(partition)}offset ${selected}. The broker will not remember that until you commit.`);
  await look();
  byId("strip").querySelector('[aria-pressed="true"]')?.click();
}

async function commit(offset) {
  if (offset === undefined && !kept.member) return say("consumed", "Consume first: there is no position to commit.");
  const body = JSON.stringify({ group: kept.group, next_offset: offset, partition: hasSeveral() ? partition : undefined });
  const reply = kept.member ? await act("consumed", "POST", `${memberPath()}/commit`) : await act("consumed", "POST", `${topicPath()}/commit`, body);
  if (!reply) return false;
  const done = (reply.committed ?? [{ ...reply, partition }]).map((it) => named(it.partition) + it.committed_offset);
  say("consumed", done.length ? `Committed ${done.join(", ")}. That is where the group goes on from.` : "Nothing new to commit.");
  return true;
}

async function rewind() {
  const start = seen.partitions[partition].log_start_offset;
  if (await commit(start)) [positions[partition], followsEnd] = [start, false];
}

async function joinOrLeave() {
  const name = kept.name.normalize("NFKD").replace(/\s+/g, "-").replace(/[^A-Za-z0-9_-]/g, "").replace(/^[^A-Za-z]+/, "") || null;
  const joining = `${topicPath()}/groups/${part(kept.group)}/members`;
  const wasMember = Boolean(kept.member);
  let reply = await act("consumed", wasMember ? "DELETE" : "POST", wasMember ? memberPath() : joining + queryOf({ name }));
  if (!reply && !wasMember && name) reply = await act("consumed", "POST", joining); // Somebody may have that name.
  if (!reply) return;
  keep({ member: wasMember ? null : reply.member_id });
  positions = {};
  partition = reply.assignment?.[0]?.partition ?? partition;
  say("consumed", wasMember ? "You have left, and the others share your partitions." : `You are the member ${reply.member_id}. Classmates who join this group share its partitions with you.`);
}

async function createTopic() {
  const name = byId("topic-name").value.trim();
  const count = Number(byId("partition-count").value);
  if (!(await act("produced", "POST", `/topics/${part(name)}${queryOf({ partitions: count > 1 ? count : null })}`))) return;
  byId("creating").hidden = true;
  startOver({ topic: name });
  looks = 0;
}

/** Actions run one after another, so that two quick taps on Consume read two records and not one twice. */
let queue = Promise.resolve();
function on(id, type, action) {
  byId(id).addEventListener(type, (event) => {
    event.preventDefault();
    const chosen = event.target.value;
    queue = queue.then(() => action(chosen)).catch((error) => say("notice", String(error))).then(() => void (byId("desk").hidden || look()));
  });
}

on("welcome", "submit", enter);
on("producing", "submit", produce);
on("creating", "submit", createTopic);
on("consume", "click", consume);
on("commit", "click", () => commit(positions[partition]));
on("rewind", "click", rewind);
on("membership", "click", joinOrLeave);
on("topic", "change", (topic) => startOver({ topic }));
on("group", "change", (typed) => {
  keep({ group: (byId("group").value = typed.trim() || kept.name) });
  positions = {};
});
byId("new-topic").onclick = () => (byId("creating").hidden = !byId("creating").hidden) || byId("topic-name").focus();
byId("copy").onclick = () => copyFrom(byId("curl"), byId("copy"));
byId("windows").onclick = () => {
  keep({ isWindows: !(kept.isWindows ?? onWindows) });
  showCurl();
};
document.addEventListener("visibilitychange", () => document.hidden || byId("desk").hidden || look(true));

(async () => {
  byId("code").value = new URLSearchParams(location.search).get("code") || "";
  history.replaceState(null, "", "/");
  byId("key").value = kept.name || "";
  const me = await get("/me");
  if (me.ok && kept.name) showDesk();
  else showWelcome(!me.ok);
})();
