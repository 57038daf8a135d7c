// The student page. It is a consumer like any other: its position is its own, and only a commit tells the broker.

const pollMs = 1000;
const sessionTimeoutMs = 45000; // As in Kafka. A member whose page is silent for this long is dropped.
const doubleTapMs = 600;

/** Each tab is a consumer of its own. Until the student chooses, `topic` is the one on stage and `group` is their name. */
const [tab, keepInTab] = storeIn("sessionStorage");
let me = {}; // The last answer of /me.
let topics = null; // Their names, once the broker has told them.
let seen = null; // The last answer of peek.
let partition = 0;
let shownPartition = 0;
let positions = {}; // By partition. A reload forgets them, as a crash would.
let uncommitted = new Set(); // The partitions that were read since their last commit.
let member = null;
let lastHeartbeat = 0;
let pollId = 0; // It stays the same until a poll is answered, so that the broker sends a lost record again.
let hasLostPoll = false; // Until then, the broker may hold a position past a record that never arrived.
let isMembershipBusy = false;
let selected = null;
let followsEnd = true;
let lastCall = null;
let looks = 0;
let lookNumber = 0;
let timer = 0;

const part = encodeURIComponent;
const group = () => tab.group || kept.name;
const topicPath = () => `/topics/${part(tab.topic)}`;
const memberPath = () => `${topicPath()}/members/${part(member)}`;
const isTopicGone = () => Boolean(tab.topic && topics) && !topics.includes(tab.topic);
const topicOnStage = () => topics?.find((name) => name === me.topic_on_stage);
const hasSeveral = () => seen !== null && seen.partitions.length > 1;
const get = (path) => send({ method: "GET", path, pass: kept.token }, 5000);
const named = (number) => (hasSeveral() ? `P${number} ` : "");

function say(id, text, isError = false) {
  byId(id).textContent = text;
  byId(id).classList.toggle("error", isError);
}

/** With this, the broker refuses a request if the topic on screen has been deleted meanwhile. */
const onThisTopic = () => ({ once: { topic_id: seen.topic_id || null } });

/**
 * Sends what a button asks for, shows it as curl, and says why if it fails. `once` has parameters that are right for
 * this one time. The curl goes without them, so that it can be used again.
 */
async function act(where, method, path, { body, once = {} } = {}) {
  lastCall = { method, path, body, pass: kept.token };
  showCurl();
  const reply = await send({ ...lastCall, path: path + queryOf(once).replace("?", path.includes("?") ? "&" : "?") });
  byId("reply").textContent = reply.text.slice(0, 4000);
  if (!reply.ok) say(where, reply.problem, true);
  if (!reply.ok) looks = 0; // The teacher may have changed something.
  return reply;
}

function showCurl() {
  const isWindows = kept.isWindows ?? onWindows;
  byId("last").hidden = false;
  byId("windows").setAttribute("aria-pressed", isWindows);
  byId("curl").textContent = curlOf(lastCall, isWindows);
}

/** The password is the token, so the broker knows the student on any device. */
function showKafkaSettings() {
  byId("kafka").hidden = !me.kafka_port;
  if (!me.kafka_port) return;
  const client = kept.client in kafkaSettings ? kept.client : "kcat";
  for (const button of byId("clients").children) button.setAttribute("aria-pressed", button.textContent === client);
  const text = kafkaSettings[client]({
    servers: `${location.hostname === "localhost" ? "127.0.0.1" : location.hostname}:${me.kafka_port}`,
    topic: tab.topic || "orders",
    name: kept.name,
    password: me.guest ? kept.token.replace(/[^\w-]/g, "") : null,
  });
  if (byId("settings").textContent !== text) byId("settings").textContent = text; // Or it would lose its selection.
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
  if (byId("welcome").hidden) return; // The second tap of a double tap.
  const path = `/join${queryOf({ name: byId("name").value.trim() })}`;
  const reply = await send({ method: "POST", path, pass: byId("code").value }, 5000);
  say("refusal", reply.problem, true);
  if (!reply.ok) return;
  keep({ name: reply.json.name, token: reply.json.token });
  byId("desk").style.pointerEvents = "none"; // Or a second tap would press whatever appears under the finger.
  setTimeout(() => (byId("desk").style.pointerEvents = ""), doubleTapMs);
  await showDesk();
}

/** Starts as a new consumer: with no position, and in no group. */
async function showDesk() {
  member = null;
  startOver();
  ["notice", "produced", "consumed"].forEach((id) => say(id, ""));
  byId("welcome").hidden = true;
  byId("desk").hidden = false;
  byId("last").hidden = true;
  byId("who").textContent = byId("key").value = kept.name;
  byId("group").value = group();
  await look(true);
}

function showTopics(names) {
  topics = names;
  if (!tab.topic && topics.length > 0) keepInTab({ topic: topicOnStage() ?? topics[0] });
  const options = topics.map((name) => new Option(name, name));
  if (isTopicGone()) options.unshift(new Option(`${tab.topic} (gone)`, tab.topic));
  const list = byId("topic");
  const textOf = (all) => [...all].map((it) => it.text).join("\n");
  if (textOf(list.options) !== textOf(options)) list.replaceChildren(...options);
  list.value = tab.topic;
}

function forgetPositions() {
  [positions, uncommitted, hasLostPoll] = [{}, new Set(), false];
}

/** Forgets all that it knows of the topic. An error stays, since it may be the only sign that a tap did nothing. */
function startOver() {
  forgetPositions();
  [seen, partition, selected, followsEnd] = [null, 0, null, true];
  for (const id of ["produced", "consumed", "record"]) byId(id).classList.contains("error") || say(id, "");
}

function chooseTopic(topic) {
  keepInTab({ topic });
  startOver();
  ["produced", "consumed"].forEach((id) => say(id, ""));
  looks = 0;
}

function showRights(problem) {
  const stop = me.muted ? "The teacher has muted you." : me.frozen ? "The teacher has frozen all writes." : "";
  say("notice", problem || (stop && `${stop} You can still read.`));
  for (const id of ["produced", "consumed", "created", "reply"]) {
    const refusedAs = /^(?:{"detail":")?The teacher has (muted|frozen)/.exec(byId(id).textContent)?.[1];
    if (refusedAs && !me[refusedAs]) say(id, "");
  }
}

/** Asks what there is to see, now and then every second. An answer that a later question has overtaken is dropped. */
async function look(atAll = false) {
  clearTimeout(timer);
  const number = ++lookNumber;
  lookAtVote();
  if (atAll || looks++ % 4 === 0 || me.muted || me.frozen || isTopicGone()) {
    const [asked, listed] = await Promise.all([get("/me"), get("/topics")]);
    if (number !== lookNumber) return;
    if (asked.status === 401) {
      member = null;
      say("notice", "Sharing has begun anew. Join again with the new code.");
      showWelcome(true);
      return void start(); // Another tab may have joined already.
    }
    if (asked.ok) me = asked.json;
    showRights(asked.problem || listed.problem);
    if (listed.ok) showTopics(listed.json.topics.map((it) => it.topic));
  }
  // By now the broker has dropped it, and another tab may have a member of the same name.
  if (member && kept.token && Date.now() - lastHeartbeat > sessionTimeoutMs) noteDropped();
  if (isTopicGone()) {
    member = null;
    startOver();
  } else if (tab.topic) {
    const sent = Date.now();
    const reply = await peek();
    if (number !== lookNumber) return;
    if (reply.ok) lastHeartbeat = sent;
    if (reply.ok) notice(reply.json);
    else looks = 0;
    if (reply.status === 400) partition = 0; // The topic was made again with fewer partitions.
    else if (!reply.ok && reply.status !== 403 && reply.status !== 404) say("notice", reply.problem);
  }
  draw();
  if (!document.hidden || member) timer = setTimeout(look, pollMs);
}

/** For a member it is also the heartbeat. */
function peek() {
  const limit = cellsThatFit();
  const position = positions[partition];
  const centred = followsEnd || position === undefined ? null : Math.max(0, position - Math.ceil(limit / 2));
  const end = seen?.partitions[partition]?.high_watermark ?? Infinity;
  const offset = centred !== null && centred + limit < end ? centred : null;
  const session_timeout_ms = member && sessionTimeoutMs;
  return get(`${topicPath()}/peek${queryOf({ partition, offset, limit, group: group(), member, session_timeout_ms })}`);
}

function noteDropped() {
  member = null;
  forgetPositions();
  say("consumed", "You are no longer a member. A member is dropped if it is muted, if its page is away for 45 seconds, or if it does not consume for 5 minutes.");
}

/** Takes in what has changed behind our back: a new topic of the same name, a rebalance, or a membership that has run out. */
function notice(latest) {
  if (member && !latest.assignment && latest.state !== "PreparingRebalance" && latest.state !== "CompletingRebalance") noteDropped();
  if (seen && seen.topic_id !== latest.topic_id) {
    startOver();
    say("consumed", `The topic ${tab.topic} was made again or reloaded, so your position is gone.`);
  }
  seen = latest;
  const owned = (seen.assignment || []).map((it) => it.partition);
  for (const it of seen.partitions) {
    if (member && !owned.includes(it.partition)) delete positions[it.partition];
  }
}

function lagText(it) {
  if (it.offline) return "offline";
  if (it.commit_lost) return "commit lost";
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
  const members = !seen?.members ? "" : ` · ${seen.members} member${seen.members === 1 ? "" : "s"}${member ? `, ${share}` : ""}`;
  const isScreened = Boolean(me.guest && me.real_cluster);
  if (isTopicGone()) say("standing", `The topic ${tab.topic} has been deleted${isScreened ? ", or is no longer shared" : ""}. Choose another.`, true);
  else if (!tab.topic) say("standing", isScreened ? "The teacher has not shared a topic yet." : "There is no topic yet. Make one.");
  else say("standing", here ? `Group ${group()}: ${named(seen.partition)}${lagText(here)}${members}` : "");
  byId("to-stage").hidden = Boolean(member) || [undefined, tab.topic].includes(topicOnStage());
  byId("to-stage").textContent = `Go to the teacher's topic: ${topicOnStage() ?? ""}`;
  byId("new-topic").hidden = isScreened;
  byId("membership").hidden = Boolean(me.real_cluster);
  byId("membership").textContent = member ? "Leave group" : "Join group";
  for (const id of ["group", "topic", "new-topic"]) byId(id).disabled = Boolean(member);
  for (const id of ["produce", "consume", "commit", "rewind", "membership"]) byId(id).disabled = !here;
  byId("membership").disabled ||= isMembershipBusy;
  byId("rewind").disabled ||= Boolean(member);
  drawJobs();
  showKafkaSettings();
}

async function produce() {
  // In the query the value reaches the log exactly as typed. A phone makes quotes curly, and JSON needs them straight.
  const typed = byId("value").value;
  const value = /^\s*[[{]/.test(typed) ? typed.replace(/[“”]/g, '"') : typed;
  const path = `${topicPath()}/produce${queryOf({ key: byId("key").value || null, value })}`;
  const { ok, json } = await act("produced", "POST", path, onThisTopic());
  if (!ok) return;
  [partition, followsEnd, selected] = [json.partition ?? 0, true, json.offset];
  say("record", "");
  say("produced", `Stored at ${named(partition)}offset ${json.offset}.`);
}

async function consume() {
  const from = partition;
  const query = queryOf({ group: group(), partition: hasSeveral() ? from : null, offset: positions[from], limit: 1 });
  const { ok, status, json } = member
    ? await act("consumed", "GET", `${memberPath()}/poll?limit=1`, { once: { poll_id: pollId } })
    : await act("consumed", "GET", `${topicPath()}/consume${query}`, onThisTopic());
  const log = seen?.partitions[from];
  const isOutsideLog = positions[from] < log?.log_start_offset || positions[from] > (log?.high_watermark ?? Infinity);
  if (status === 400 && isOutsideLog) delete positions[from]; // After any other failure it is still good.
  hasLostPoll ||= status === 0 && member !== null;
  if (!ok) return;
  [pollId, hasLostPoll] = [pollId + 1, false];
  const reads = json.partitions ?? [{ ...json, partition: from }];
  for (const it of reads) {
    positions[it.partition] = it.next_offset;
    uncommitted.add(it.partition);
  }
  const read = reads.find((it) => it.messages.length > 0);
  followsEnd = false;
  if (!read) return say("consumed", json.assignment?.length === 0 ? "You own no partition to read." : "Nothing new. You are at the end.");
  [partition, selected] = [read.partition, read.messages[0].offset];
  say("consumed", `Read ${named(partition)}offset ${selected}. The broker will not remember that until you commit.`);
  await look();
  byId("strip").querySelector('[aria-pressed="true"]')?.click();
}

function sayCommitted(commits) {
  const done = commits.map((it) => named(it.partition) + it.committed_offset);
  say("consumed", done.length ? `Committed ${done.join(", ")}. That is where the group goes on from.` : "Nothing new to commit.");
}

/** Returns whether the broker has stored it. */
async function commitAt(number, offset) {
  if (!seen) return false;
  const body = JSON.stringify({ group: group(), next_offset: offset, partition: hasSeveral() ? number : undefined });
  const { ok } = await act("consumed", "POST", `${topicPath()}/commit`, { body, ...onThisTopic() });
  if (ok) uncommitted.delete(number);
  return ok;
}

/** As a Kafka consumer does, it commits every partition that it has read, whichever is in view. */
async function commit() {
  if (member && hasLostPoll) return say("consumed", "The answer to your last Consume was lost. Consume again first, or the commit could skip a record.", true);
  if (member) {
    const { ok, json } = await act("consumed", "POST", `${memberPath()}/commit`);
    return void (ok && sayCommitted(json.committed));
  }
  const held = Object.entries(positions).map(([number, offset]) => ({ partition: Number(number), committed_offset: offset }));
  if (held.length === 0) return say("consumed", "Consume first: there is no position to commit.");
  const commits = held.filter((it) => uncommitted.has(it.partition) || it.partition === partition);
  for (const it of commits) {
    if (!(await commitAt(it.partition, it.committed_offset))) return;
  }
  sayCommitted(commits);
}

async function rewind() {
  const { partition: number, log_start_offset: first } = seen.partitions[partition];
  if (!(await commitAt(number, first))) return;
  [positions[number], followsEnd] = [first, false];
  sayCommitted([{ partition: number, committed_offset: first }]);
}

async function joinGroup() {
  const name = kept.name.normalize("NFKD").replace(/\s+/g, "-").replace(/[^A-Za-z0-9_-]/g, "").replace(/^[^A-Za-z]+/, "") || null;
  const path = `${topicPath()}/groups/${part(group())}/members`;
  let reply = await act("consumed", "POST", path + queryOf({ name }));
  if (name && reply.status === 409) reply = await act("consumed", "POST", path + queryOf({ name: `${name}_2` })); // A second tab.
  if (name && [400, 409].includes(reply.status)) reply = await act("consumed", "POST", path); // The name is taken, or not allowed.
  if (!reply.ok) return;
  [member, lastHeartbeat] = [reply.json.member_id, Date.now()];
  forgetPositions();
  partition = reply.json.assignment[0]?.partition ?? partition;
  say("consumed", `You are the member ${member}. ${group() === kept.name ? "This group is yours alone." : "Classmates who join this group share its partitions with you."}`);
}

async function leaveGroup() {
  if (!(await act("consumed", "DELETE", memberPath())).ok) return;
  member = null;
  forgetPositions();
  say("consumed", "You have left, and the others share your partitions.");
}

async function createTopic() {
  const name = byId("topic-name").value.trim();
  const count = Number(byId("partition-count").value);
  if (!(await act("created", "POST", `/topics/${part(name)}${queryOf({ partitions: count > 1 ? count : null })}`)).ok) return;
  byId("creating").hidden = true;
  say("created", "");
  chooseTopic(name);
}

/** Actions run one after another, so that two quick taps on Consume read two records and not one twice. */
let queue = Promise.resolve();
function enqueue(action) {
  queue = queue.then(action).catch((error) => say("notice", String(error))).then(() => void (byId("desk").hidden || look()));
  return queue;
}

function on(id, type, action) {
  byId(id).addEventListener(type, (event) => {
    event.preventDefault();
    const chosen = event.target.value;
    enqueue(() => action(chosen));
  });
}

/** A tap may wait in the queue while its topic goes. */
const onTopic = (id, type, action) => on(id, type, () => seen && action());

on("welcome", "submit", enter);
on("creating", "submit", createTopic);
onTopic("producing", "submit", produce);
onTopic("consume", "click", consume);
onTopic("commit", "click", commit);
onTopic("rewind", "click", rewind);
on("topic", "change", chooseTopic);
on("to-stage", "click", () => member || chooseTopic(topicOnStage() ?? tab.topic));
on("group", "change", (typed) => {
  keepInTab({ group: typed.trim() === kept.name ? null : typed.trim() });
  byId("group").value = group();
  forgetPositions();
});
// One button joins and leaves, so it rests for a moment after each. Or a double tap would do both.
byId("membership").onclick = async () => {
  isMembershipBusy = byId("membership").disabled = true;
  await enqueue(member ? leaveGroup : joinGroup);
  setTimeout(() => {
    isMembershipBusy = false;
    draw();
  }, doubleTapMs);
};
byId("new-topic").onclick = () => {
  say("created", "");
  byId("creating").hidden = !byId("creating").hidden;
  byId("topic-name").focus();
};
byId("copy").onclick = () => copyFrom(byId("curl"), byId("copy"));
byId("copy-settings").onclick = () => copyFrom(byId("settings"), byId("copy-settings"));
for (const client of Object.keys(kafkaSettings)) {
  byId("clients").appendChild(make("button", { className: "small" }, client)).onclick = () => {
    keep({ client });
    showKafkaSettings();
  };
}
byId("windows").onclick = () => {
  keep({ isWindows: !(kept.isWindows ?? onWindows) });
  showCurl();
};

/** Shows the desk if this browser has joined the class, perhaps in another tab. */
const start = () => enqueue(async () => {
  keep({});
  const asked = await get("/me");
  if (!asked.ok || !kept.name) return byId("welcome").hidden && showWelcome(!asked.ok);
  await showDesk();
  if (tab.wasMember && seen) await joinGroup();
  keepInTab({ wasMember: false });
});

// The member leaves with its page. After a reload a new one joins, and starts at the group's commit.
addEventListener("pagehide", () => {
  if (!member) return;
  send({ method: "DELETE", path: memberPath(), pass: kept.token, keepalive: true });
  keepInTab({ wasMember: true });
  member = null;
});
addEventListener("pageshow", start);
addEventListener("storage", () => byId("welcome").hidden || start());
document.addEventListener("visibilitychange", () => document.hidden || (byId("desk").hidden ? start() : look(true)));

byId("code").value = new URLSearchParams(location.search).get("code") || "";
history.replaceState(null, "", "/");
