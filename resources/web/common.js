"use strict";
// What both pages share. Nothing here or there ever parses text as HTML: a record is whatever a classmate typed.

const byId = (id) => document.getElementById(id);

/** @param {string} tag @param {Object} properties @param {...(Node|string)} children @returns {HTMLElement} */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** What survives a reload. A private tab may refuse to keep anything: then it lasts as long as the page. */
function storeIn(storageName) {
  const stored = () => JSON.parse(window[storageName].getItem("minikafka")) || {};
  const values = {};
  const keep = (changes) => {
    Object.assign(values, changes);
    try {
      Object.assign(values, stored(), changes); // Another tab may have changed something meanwhile.
      if (Object.keys(changes).length > 0) window[storageName].setItem("minikafka", JSON.stringify(values));
    } catch {
      // It is refused.
    }
  };
  keep({});
  return [values, keep];
}

/** The student's name and token, which all tabs share. */
const [kept, keep] = storeIn("localStorage");

/** @param {Object<string, *>} fields @returns {string} "?a=1&b=2", without those that are null */
function queryOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  return given.map(([name, value], i) => `${i ? "&" : "?"}${name}=${encodeURIComponent(value)}`).join("");
}

/**
 * @typedef {{method: string, path: string, body?: string, pass?: string, keepalive?: boolean}} Call
 * @param {Call} call
 * @returns {Promise<{ok: boolean, status: number, text: string, json: *, problem: string}>} It never rejects.
 */
async function send({ method, path, body, pass, keepalive }, patienceMs = 70000) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const headers = pass ? { Authorization: `Bearer ${pass.replace(/[^\w-]/g, "")}` } : {};
    const response = await fetch(path, { method, body, headers, cache: "no-store", keepalive, signal: giveUp.signal });
    const text = await response.text();
    const json = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : {};
    const problem = Array.isArray(json.detail) ? json.detail.map((it) => it.msg).join(" ") : json.detail || "";
    return { ok: response.ok, status: response.status, text, json, problem };
  } catch {
    const problem = "The broker does not answer. Is it still shared, and are you on its network?";
    return { ok: false, status: 0, text: "", json: {}, problem };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The same call for a terminal. For Windows it suits cmd and PowerShell alike, or PowerShell if it has a body.
 * @param {Call} call @param {boolean} isWindows
 */
function curlOf({ method, path, body, pass }, isWindows) {
  const url = location.origin + path.replace(/[!'()*$`]/g, (c) => "%" + c.charCodeAt(0).toString(16).toUpperCase());
  const words = [isWindows ? "curl.exe" : "curl"];
  if (method !== "GET" && !(body && method === "POST")) words.push("-X", method);
  words.push(isWindows ? `"${url}"` : `'${url}'`);
  if (pass) words.push("--oauth2-bearer", pass.replace(/[^\w-]/g, ""));
  if (body && isWindows) return `'${body.replace(/['‘’‚‛]/g, "$&$&")}' | ${words.join(" ")} -d '@-'`;
  if (body) words.push("--data-raw", `'${body.replace(/'/g, "'\\''")}'`);
  return words.join(" ");
}

const onWindows = /^Win/.test(navigator.platform);

/** The clipboard's own interface is only for HTTPS. @param {HTMLElement} element @param {HTMLElement} button */
function copyFrom(element, button) {
  getSelection().selectAllChildren(element);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}
