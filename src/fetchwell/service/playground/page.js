// Whatever came from a fetched page is set as text, or goes into the frame, which runs no script and loads nothing.
const PREVIEW_CHARS = 150_000;
const $ = (selector) => document.querySelector(selector);
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

let shown; // the call whose answer is on the screen
let underWay = new AbortController();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Calls

async function post(route, fields, { key, signal }) {
  const unknownKey = new Error("This key is unknown or revoked, or it has expired.");
  if (!/^\w+$/.test(key)) throw unknownKey;
  const reply = await fetch(route, {
    method: "POST",
    headers: { "Authorization": `Bearer ${key}`, "Content-Type": "application/json" },
    body: JSON.stringify(fields),
    signal,
  }).catch(() => { throw new Error("The service did not answer. Is it still running?"); });
  if (reply.ok) return reply.json();
  if (reply.status === 401) throw unknownKey;
  const { type = "error", message = "The call failed." } = (await reply.json().catch(() => ({}))).error ?? {};
  throw new Error(message, { cause: `${reply.status} ${type} · track id ${reply.headers.get("X-Msh-Track-Id")}` });
}

function curlCommand({ key, fields }) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const headers = [`Authorization: Bearer ${key}`, "Content-Type: application/json"].map((line) => `-H ${quoted(line)}`);
  return `curl ${quoted(new URL("v1/read", location).href)} ${headers.join(" ")} -d ${quoted(JSON.stringify(fields))}`;
}

async function read(selector) {
  underWay.abort();
  underWay = new AbortController();
  const query = $("#query").value.trim() || undefined;
  const fields = { url: $("#url").value.trim(), query, selector, full_page: $("#full").checked || undefined };
  const call = { key: $("#key").value.trim(), fields, signal: underWay.signal };
  $("#welcome").hidden = $("#error").hidden = $("#sizes").hidden = $("main").hidden = true;
  $("form").ariaBusy = true;
  $("#title").textContent = "";
  $("#status").textContent = "Fetching…";
  try {
    const started = performance.now();
    const page = await post("v1/read", fields, call);
    shown = { ...call, page };
    showPage(page, fields, Math.round(performance.now() - started));
    const { html } = await post("preview", { markdown: page.markdown.slice(0, PREVIEW_CHARS) }, call);
    const rendered = await showRendered(html);
    if (!query) showOutline(rendered, page.markdown);
  } catch (error) {
    if (call.signal.aborted) return;
    if ($("main").hidden) $("#status").textContent = "";
    $("#error").replaceChildren(error.message, make("small", {}, error.cause ?? ""));
    $("#error").hidden = false;
  }
  $("form").ariaBusy = false;
}

// What is shown

function showPage(page, fields, milliseconds) {
  $("main").hidden = false; // first, since what is hidden cannot be scrolled
  $("#title").textContent = page.title;
  const about = [page.url, page.author, page.date?.slice(0, 10), page.rendered && "rendered in a browser"];
  $("#status").textContent = [...about, `${milliseconds} ms`].filter(Boolean).join(" · ");
  $("#source").textContent = page.markdown;
  $("#source").scrollTop = $("aside").scrollTop = 0;
  $("#rendered-heading").textContent = page.markdown.length > PREVIEW_CHARS ? "Rendered (its start only)" : "Rendered";
  newFrame("");
  $("#everything").hidden = !(fields.query || fields.selector);
  $("#next").hidden = !page.next_url;
  showSizes(page, fields.query ? "Passages" : "This part");
  fill("#notices", page.notices);
  fill("#left-out", page.left_out.map((region) => choice(region.label, region.chars, () => reread({ selector: region.selector }))));
  fill("#facts", Object.entries(page.facts).map(([name, value]) => make("div", {}, make("small", {}, name.replaceAll("_", " ")), asText(value))));
  fill("#outline", []);
}

function showSizes(page, nameOfPart) {
  const chars = [...page.markdown].length;
  const sizes = [["Source", page.source_bytes, "bytes"], ["Markdown", page.total_chars ?? chars, "characters"]];
  if (page.total_chars !== null) sizes.push([nameOfPart, chars, "characters"]);
  const largest = Math.max(...sizes.map(([, size]) => size));
  $("#sizes").replaceChildren(...sizes.flatMap(([name, size, unit]) => {
    const bar = make("i", {});
    bar.style.width = `${100 * size / largest}%`;
    return [make("dt", {}, name), make("dd", {}, bar), make("dd", {}, `${size.toLocaleString("en")} ${unit}`)];
  }));
  $("#sizes").hidden = false;
}

// A frame of its own for each text: one that is given a second while it loads the first may stay blank.
function newFrame(html) {
  const frame = $("#rendered").cloneNode();
  frame.srcdoc = `<!doctype html>${$("style").outerHTML}<base target="_blank"><div class="page" tabindex="0">${html}`;
  $("#rendered").replaceWith(frame);
  return frame;
}

async function showRendered(html) {
  const frame = newFrame(html);
  await new Promise((loaded) => { frame.onload = loaded; });
  for (const link of frame.contentDocument.querySelectorAll("a[href^='#']")) {
    Object.assign(link, { href: `about:srcdoc${link.hash}`, target: "_self" }); // or it would lead to this page
  }
  return frame.contentDocument;
}

function showOutline(rendered, markdown) {
  const headings = [...rendered.querySelectorAll("[data-line]")];
  const levels = headings.map((heading) => Number(heading.tagName[1]));
  const lines = markdown.split(/(?<=\n)/);
  const textOf = (from, to) => lines.slice(headings[from]?.dataset.line, headings[to]?.dataset.line).join("");
  const parts = headings.map((_, index) => make("span", {}, textOf(index, index + 1)));
  $("#source").replaceChildren(textOf(-1, 0), ...parts);
  const top = Math.min(...levels);
  fill("#outline", headings.map((heading, index) => {
    const end = levels.findIndex((level, later) => later > index && level <= levels[index]);
    const entry = choice(heading.textContent, textOf(index, end).length, () => {
      heading.scrollIntoView();
      $("#source").scrollTop = parts[index].offsetTop - 16;
    });
    entry.style.paddingInlineStart = `${8 + 12 * (levels[index] - top)}px`;
    return entry;
  }));
}

function fill(group, items) {
  $(`${group} ul`).replaceChildren(...items.map((item) => make("li", { dir: "auto" }, item)));
  $(group).hidden = !items.length;
}

function choice(label, chars, onclick) {
  return make("button", { onclick }, make("span", {}, label), make("small", { title: `${chars} characters`, dir: "ltr" }, compact(chars)));
}

function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join("; ");
  if (value && typeof value === "object") return Object.entries(value).map(([name, part]) => `${name}: ${asText(part)}`).join(", ");
  return String(value);
}

// Controls

function reread({ url = shown.fields.url, selector }) {
  $("#url").value = url;
  $("#query").value = "";
  $("#fetch").focus(); // the button that was pressed is about to be hidden
  read(selector);
}

// Not navigator.clipboard, which a page served over plain HTTP lacks.
function copyOnClick(button, text) {
  const label = button.textContent;
  button.onclick = () => {
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text());
      event.preventDefault();
    };
    button.textContent = document.execCommand("copy") ? "Copied ✓" : "Could not copy";
    document.oncopy = null;
    setTimeout(() => { button.textContent = label; }, 1500);
  };
}

copyOnClick($("#copy-markdown"), () => shown.page.markdown);
copyOnClick($("#copy-curl"), () => curlCommand(shown));
$("#skip-to-rendered").onclick = () => $("#rendered").contentDocument.querySelector(".page").focus();
$("#skip-to-source").onclick = () => $("#source").focus();
$("#everything").onclick = () => reread({});
$("#next").onclick = () => reread({ url: shown.page.next_url });
$("#outline").open = $("#facts").open = matchMedia("(min-width: 1001px)").matches;
$("form").onsubmit = (event) => {
  event.preventDefault();
  read();
};
for (const example of document.querySelectorAll("[data-url]")) {
  example.onclick = () => {
    $("#url").value = example.dataset.url;
    $("#query").value = example.dataset.query ?? "";
    $($("#key").value ? "#fetch" : "#key").focus();
  };
}
