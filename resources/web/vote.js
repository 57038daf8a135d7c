// The card with the teacher's question. The broker remembers each guest's answer, so a reload loses nothing. This file
// uses what student.js declares, and comes after it on the page.

let vote = null; // The last answer of /vote.
let drawnVote = ""; // Which round the card was built for, and whether it was open.
let ticked = new Set(); // In a question with several right answers: the choices that are ticked, sent or not.
let isLookingAtVote = false;
let votesSent = 0;

const letterOf = (index) => String.fromCharCode(65 + index);
const ownAnswers = () => (vote.answer === null ? [] : [vote.answer].flat().map(String));

/** It sends one request at a time, so a slow network cannot bring two answers in the wrong order. */
async function lookAtVote() {
  if (isLookingAtVote) return;
  isLookingAtVote = true;
  const before = votesSent;
  const reply = await get("/vote");
  isLookingAtVote = false;
  if (reply.ok && before === votesSent) showVote(reply.json);
}

async function sendVote(id, answer) {
  const reply = await send({ method: "POST", path: "/vote", body: JSON.stringify({ id, answer }), pass: kept.token }, 5000);
  votesSent++; // The answer to a look that is under way may not show this vote yet.
  say("vote-problem", reply.ok ? "" : `Your vote was not counted. ${reply.problem}`, true);
  if (reply.ok) showVote(reply.json);
}

function choiceButton(choice, index) {
  const button = make("button", { type: "button", className: "choice" }, make("b", {}, letterOf(index)), make("span", {}, choice));
  const { id, several } = vote;
  button.onclick = () => {
    if (!several) return void enqueue(() => sendVote(id, choice));
    if (!ticked.delete(choice)) ticked.add(choice);
    showVote(vote);
  };
  return button;
}

function barOf(count, voters, className) {
  const percent = voters ? Math.round((100 * count) / voters) : 0;
  const fill = make("i", { className });
  fill.style.width = `${percent}%`;
  return make("div", { className: "bar" }, make("span", {}, fill), make("small", {}, `${count} · ${percent}%`));
}

function resultRow(label, index) {
  const isRight = vote.right?.[index];
  const words = `${isRight ? "✓ " : ""}${vote.labels ? "" : `${letterOf(index)}  `}${label}`;
  const row = make("div", { className: `result${isRight ? " right" : ""}` }, make("p", {}, words));
  if (ownAnswers().includes(label)) row.firstChild.append(" ", make("em", {}, "you"));
  if (vote.first_counts) row.append(barOf(vote.first_counts[index], vote.first_answered, "first"));
  row.append(barOf(vote.counts[index], vote.answered, ""));
  return row;
}

function voteStatus() {
  const own = ownAnswers().join(" + ");
  if (!vote.open) {
    const verdict = vote.was_right === undefined ? `You said ${own}.` : vote.was_right ? "You were right." : `You said ${own}, which is not right.`;
    return `${own ? verdict : "You did not vote."}${vote.first_counts ? " The grey bars are the first round." : ""}`;
  }
  const isUnsent = vote.several && [...ticked].sort().join("\n") !== ownAnswers().sort().join("\n");
  if (isUnsent) return "Press Vote to send these.";
  if (own) return `Your vote is in${vote.choices.length ? "" : `: ${own}`}. You can change it until the vote closes.`;
  return vote.several ? "Choose all that are right." : vote.choices.length ? "Tap your answer." : "";
}

function showVote(latest) {
  const isNewRound = latest.id !== vote?.id || latest.question !== vote?.question;
  vote = latest;
  byId("vote").hidden = vote.question === null;
  if (vote.question === null) return;
  if (isNewRound) {
    ticked = new Set(ownAnswers());
    byId("vote-number").value = vote.choices.length ? "" : (vote.answer ?? "");
    say("vote-problem", "");
    if (vote.open) scrollTo(0, 0);
  }
  // The buttons are built once, so that none is replaced under a finger.
  const picture = JSON.stringify([vote.id, vote.question, vote.counts, vote.right]);
  if (drawnVote !== picture) {
    drawnVote = picture;
    say("vote-question", vote.question);
    byId("vote-choices").replaceChildren(...(vote.open ? vote.choices.map(choiceButton) : (vote.labels ?? vote.choices).map(resultRow)));
  }
  const chosen = vote.several ? [...ticked] : ownAnswers();
  byId("vote-choices").querySelectorAll("button").forEach((it, i) => it.setAttribute("aria-pressed", chosen.includes(vote.choices[i])));
  byId("vote-number").hidden = vote.choices.length > 0;
  byId("vote-sending").hidden = !vote.open || (vote.choices.length > 0 && !vote.several);
  byId("vote").classList.toggle("open", vote.open);
  say("vote-title", !vote.open ? "The class voted" : vote.round > 1 ? "Vote again" : "Your vote");
  say("vote-count", `${vote.answered} answered`);
  if (byId("voted").textContent !== voteStatus()) say("voted", voteStatus());
}

byId("vote").onsubmit = (event) => {
  event.preventDefault();
  const { id } = vote;
  const answer = vote.several ? [...ticked] : byId("vote-number").value;
  enqueue(() => sendVote(id, answer));
};
