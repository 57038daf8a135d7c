// The card "Take a job": the student is a worker in a share group, and holds one record at a time. The card appears
// when the topic has a share group. This file uses what student.js declares, and comes after it on the page.

const answerTexts = {
  accept: "is done. This group will never get it again.",
  release: "is given back. The group hands it out again, unless that was its last delivery.",
  reject: "is archived. This group will never get it again.",
};
const shareGroups = () => seen?.queues ?? [];
const queuePath = (name) => `${topicPath()}/queues/${part(name)}`;
/** The record that this tab holds on the topic in view. It survives a reload, as its lock does. */
const heldJob = () => (tab.job && tab.job.topicId === seen?.topic_id && tab.job.topic === tab.topic ? tab.job : null);
let tappedAt = 0;

function drawLock() {
  const seconds = Math.ceil(((heldJob()?.lockEnd ?? 0) - Date.now()) / 1000);
  say("lock", seconds > 0 ? `yours for ${seconds} s` : "the lock ran out", seconds <= 0);
  byId("acquire").hidden = seconds > 0;
  byId("accept").classList.toggle("primary", seconds > 0);
}

function drawJobs() {
  const groups = shareGroups();
  if (heldJob() && !groups.some((it) => it.group === tab.job.group)) keepInTab({ job: null });
  const job = heldJob();
  byId("jobs").hidden = groups.length === 0;
  if (groups.length === 0) return say("worked", "");

  const list = byId("share-group");
  const chosen = groups.find((it) => it.group === (job?.group ?? list.value)) ?? groups[0];
  if ([...list.options].map((it) => it.value).join("\n") !== groups.map((it) => it.group).join("\n")) {
    list.replaceChildren(...groups.map((it) => new Option(it.group, it.group)));
  }
  [list.value, list.hidden, list.disabled] = [chosen.group, groups.length === 1, Boolean(job)];
  say("jobs-left", `${groups.length === 1 ? `${chosen.group}: ` : ""}${chosen.lag} left`);
  [byId("acquire").hidden, byId("job").hidden] = [Boolean(job), !job];
  if (!job) return;
  say("job-title", `${named(job.partition)}offset ${job.offset}${job.deliveries > 1 ? `, delivery ${job.deliveries}` : ""}`);
  say("job-record", job.text);
  drawLock();
}

async function takeJob() {
  if (heldJob()?.lockEnd > Date.now()) return;
  keepInTab({ job: null });
  const name = byId("share-group").value;
  const sent = Date.now();
  const { ok, json } = await act("worked", "POST", `${queuePath(name)}/acquire`, { body: JSON.stringify({ worker: kept.name }), ...onThisTopic() });
  if (!ok) return;
  const [record] = json.messages;
  if (!record) return say("worked", "No job is available. They are all done, or others hold them.");
  // The strip's cells have each value as it is stored. JSON.parse() would round a long number.
  const { partition: from, offset } = record;
  const cell = (await get(`${topicPath()}/peek${queryOf({ partition: from, offset, limit: 1 })}`)).json?.cells?.find((it) => it.offset === offset);
  const text = cell ? `key ${cell.key}\n${cell.value}` : "";
  keepInTab({ job: { topic: tab.topic, topicId: seen?.topic_id, group: name, partition: from, offset, text, deliveries: record.delivery_count, lockEnd: sent + json.lock_ms } });
  say("worked", record.delivery_count > 1 ? "Somebody had this job before, and did not finish it." : "");
  tappedAt = Date.now();
}

async function answerJob(type) {
  const job = heldJob();
  if (!job) return;
  const sent = Date.now();
  const body = JSON.stringify({ worker: kept.name, partition: hasSeveral() ? job.partition : undefined, offset: job.offset, type });
  const { ok, status, json } = await act("worked", "POST", `${queuePath(job.group)}/acknowledge`, { body, ...onThisTopic() });
  if (ok && type === "renew") {
    keepInTab({ job: { ...job, lockEnd: sent + json.lock_ms } });
    return say("worked", "The lock starts again.");
  }
  if (ok) say("worked", `Offset ${job.offset} ${answerTexts[type]}`);
  // After any other failure, such as a lost connection, the job is still ours.
  if (ok || (status === 409 && (type !== "renew" || job.lockEnd <= Date.now()))) keepInTab({ job: null });
  tappedAt = Date.now();
}

/** The buttons change under the finger, so the second tap of a double tap must not count. */
function onJobTap(id, action) {
  byId(id).onclick = () => Date.now() - tappedAt > doubleTapMs / 2 && enqueue(() => seen && action());
}

onJobTap("acquire", takeJob);
for (const type of ["accept", "release", "reject", "renew"]) onJobTap(type, () => answerJob(type));
byId("share-group").onchange = drawJobs;
setInterval(() => heldJob() && drawLock(), 250);
