export function add(parent, tag, fields = {}) {
  return parent.appendChild(Object.assign(parent.ownerDocument.createElement(tag), fields));
}

export function addStyle(page, file) {
  add(page.head, "link", { rel: "stylesheet", href: new URL(file, import.meta.url) });
}
