// Requests, elements and tables. Text only ever enters the page as a text node.

export const $ = (id) => document.getElementById(id);

export function make(tag, attributes = {}, ...children) {
  const drawn = ["svg", "circle", "line", "path", "text", "title"].includes(tag);
  const node = document.createElementNS(`http://www.w3.org/${drawn ? "2000/svg" : "1999/xhtml"}`, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const hint = (text) => make("p", { class: "hint" }, text);

export function short(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return value ?? "";
  const size = Math.abs(value);
  if (size >= 1e6 || (size && size < 1e-3)) return value.toExponential(2);
  return String(Number(value.toPrecision(size >= 100 ? 4 : 3)));
}

export async function ask(path, body) {
  const raw = body instanceof Blob;
  // No other site can add a header, so this one tells the service that its own page asks, whatever a proxy does to Host.
  const headers = { "x-catalit-page": "1" };
  const post = body && {
    method: "POST",
    headers: { ...headers, "content-type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : JSON.stringify(body),
  };
  const address = new URL(path, location.origin + location.pathname);
  const answer = await fetch(address, post ?? { headers }).catch(() => {
    throw new Error("The service does not answer.");
  });
  const content = await answer.json().catch(() => ({ error: `The service answered ${answer.status}.` }));
  if (!answer.ok) throw new Error(content.error);
  return content;
}

// A task whose fault shows in `faultId`. It gets a test of whether it is still the latest call.
export function latest(faultId, work) {
  let calls = 0;
  return async (event) => {
    event?.preventDefault();
    const call = ++calls;
    $(faultId).textContent = "";
    try {
      await work(() => call === calls, event);
    } catch (error) {
      if (call === calls) $(faultId).textContent = error.message;
    }
  };
}

function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^('*\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : value; // or a spreadsheet would run it
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function download(label, name, rows) {
  const button = make("button", { type: "button", class: "download" }, `Download ${label}`);
  button.addEventListener("click", () => {
    const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.map(csvCell).join(","));
    const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" }));
    make("a", { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  });
  button.disabled = !rows.length;
  return button;
}

// `columns` are pairs of a heading and what a row shows under it. Columns that show nothing are left out.
export function table(label, columns, rows) {
  const used = columns.filter(([, cell]) => rows.some((row) => cell(row) !== ""));
  const head = make("tr", {}, ...used.map(([heading]) => make("th", { scope: "col" }, heading)));
  const body = rows.map((row) => make("tr", {}, ...used.map(([, cell]) => make("td", {}, cell(row)))));
  const region = { class: "scroll", tabindex: 0, role: "region", "aria-label": label };
  return make("div", region, make("table", {}, make("thead", {}, head), make("tbody", {}, ...body)));
}

export function paperLink(paper) {
  if (!/^10\.\d{4,9}\//.test(paper ?? "")) return make("a", {}, paper ?? "");
  const href = `https://doi.org/${paper.split("/").map(encodeURIComponent).join("/")}`;
  return make("a", { href, target: "_blank", rel: "noreferrer" }, paper);
}
