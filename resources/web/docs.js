// A form for each route in the OpenAPI description, so that this page cannot fall behind the broker.

/** @param {Object} api @param {Object} item @returns {Object} what its $ref points at, or itself */
const resolved = (api, item) => (item.$ref ? item.$ref.split("/").slice(1).reduce((at, name) => at[name], api) : item);

function fieldFor(parameter) {
  const input = make("input", { name: parameter.name, className: "mono", required: parameter.in === "path", spellcheck: false });
  input.setAttribute("autocapitalize", "off");
  input.value = parameter.example ?? "";
  input.placeholder = parameter.schema?.enum?.join(", ") ?? parameter.schema?.default ?? "";
  return make("label", {}, [parameter.name, parameter.description].filter(Boolean).join(": "), input);
}

/** @returns {Call} */
function callOf(form, method, template, parameters) {
  const typed = (name) => form.querySelector(`input[name="${name}"]`).value;
  const path = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(typed(name)));
  const query = Object.fromEntries(parameters.filter((it) => it.in === "query").map((it) => [it.name, typed(it.name) || null]));
  const body = form.querySelector("textarea")?.value.trim() || undefined;
  return { method, path: path + queryOf(query), body, pass: byId("pass").value };
}

/** The broker names a new member, and the other routes of members need that name. */
function useMember(id) {
  for (const input of document.querySelectorAll('[data-tag="Members"] input[name="id"]')) {
    input.value = id;
    input.form.oninput();
  }
}

/** The answer for a record must name the record that the broker has chosen. */
function useAcquired({ partition, offset }, { worker }) {
  const body = document.querySelector("#acknowledge textarea");
  body.value = JSON.stringify({ worker, partition, offset, type: "accept" });
  body.form.oninput();
}

function formFor(method, template, operation, parameters) {
  const [curl, status, reply] = [make("pre"), make("p", { role: "status" }), make("pre", { className: "reply" })];
  const copy = make("button", { type: "button", onclick: () => copyFrom(curl, copy) }, "Copy");
  const form = make("form", { className: "stack" }, ...parameters.map(fieldFor));
  form.dataset.tag = operation.tags[0];
  if (operation.requestBody) {
    const example = operation.requestBody.content["application/json"].example;
    const body = make("textarea", { rows: 2, spellcheck: false, value: example ? JSON.stringify(example) : "" });
    form.append(make("label", {}, operation.requestBody.required ? "Body" : "Body, which may be empty", body));
  }
  form.append(curl, make("div", { className: "row" }, make("button", { className: "primary" }, "Send"), copy, status), reply);

  const call = () => callOf(form, method, template, parameters);
  form.oninput = () => (curl.textContent = curlOf(call(), kept.isWindows ?? onWindows));
  form.onsubmit = async (event) => {
    event.preventDefault();
    form.oninput();
    if (method === "DELETE" && !confirm(`Really send DELETE ${call().path}?`)) return;
    const answer = await send(call());
    status.textContent = answer.status ? `Status ${answer.status}` : answer.problem;
    status.className = answer.ok ? "muted" : "error";
    reply.textContent = answer.text.slice(0, 20000);
    if (answer.json.member_id) useMember(answer.json.member_id);
    if (answer.json.messages?.[0]?.delivery_count) useAcquired(answer.json.messages[0], JSON.parse(call().body ?? "{}"));
  };
  return form;
}

function entryFor(api, template, method) {
  const operation = api.paths[template][method];
  const listed = [...(api.paths[template].parameters ?? []), ...(operation.parameters ?? [])].map((it) => resolved(api, it));
  const parameters = [...new Map(listed.map((it) => [it.name, it])).values()]; // An operation's own replace the path's.
  const form = formFor(method.toUpperCase(), template, operation, parameters);
  const title = make("summary", {}, make("b", {}, method.toUpperCase()), " ", make("code", {}, template), make("p", { className: "muted" }, operation.summary));
  return make("details", { className: "card", id: operation.operationId, ontoggle: () => form.oninput() }, title, form);
}

(async () => {
  const [described, me] = await Promise.all(["/openapi.json", "/me"].map((path) => send({ method: "GET", path })));
  byId("notice").textContent = described.problem;
  if (!described.ok) return;
  byId("code-row").hidden = me.ok;
  byId("pass").value = me.ok ? "" : new URLSearchParams(location.search).get("code") || kept.token || "";

  const api = described.json;
  byId("about").textContent = api.info.description;
  for (const tag of api.tags) {
    byId("routes").append(make("h2", {}, tag.name), make("p", { className: "muted" }, tag.description));
    const calls = Object.entries(api.paths).filter(([template]) => !template.startsWith("/app")); // Those are only files.
    const routes = calls.flatMap(([template, methods]) =>
      Object.keys(methods).filter((name) => methods[name].tags?.includes(tag.name)).map((method) => [template, method]));
    // Deleting comes last, and the topic last of all, so that the examples work from the top down.
    const rank = ([template, method]) => (method !== "delete" ? 0 : template === "/topics/{topic}" ? 2 : 1);
    routes.sort((a, b) => rank(a) - rank(b));
    byId("routes").append(...routes.map(([template, method]) => entryFor(api, template, method)));
  }
})();
