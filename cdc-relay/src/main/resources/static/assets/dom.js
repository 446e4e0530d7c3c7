// Builds elements. Strings always become text nodes, so nothing that a writer stored is ever parsed as markup.

/** `h('p.dim', {title}, ...children)`. Properties are optional; children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (rest[0]?.constructor === Object) {
    Object.assign(element, rest.shift());
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child != null && child !== false));
  return element;
}

/** Swaps the content only if it differs, so that a refresh keeps the focus and the selected text. */
export function refresh(element, ...children) {
  const next = fill(element.cloneNode(), children);
  if (!next.isEqualNode(element)) {
    element.replaceChildren(...next.childNodes);
  }
}

export const badge = (tone, text) => h(`span.badge.${tone}`, text);
export const notice = (tone, ...content) => h(`p.notice.${tone}`, content);
export const button = (label, onclick, style = '') => h(`button${style}`, {type: 'button', onclick}, label);
export const field = (label, control) => h('label', label, control);
export const input = properties => h('input', {autocomplete: 'off', spellcheck: false, ...properties});
export const card = (title, ...content) => h('section.card', h('h2', title), content);
export const heading = (title, text) => h('div', h('h1', title), h('p.dim', text));
export const code = text => (text == null ? h('span.dim', 'none') : h('code', text));

export const loading = (text = 'Loading…') => h('div.state.loading', h('div.spinner'), h('p', text));
export const empty = (title, text) => h('div.state.empty', h('h2', title), h('p', text));
export const failed = (error, retry) =>
  h('div.state.bad', {role: 'alert'}, h('h2', 'This could not be loaded'), h('p', error.message), button('Try again', retry));

/** A column is `[title, cell, kind]`, where `cell` renders an item and `kind` is a class. */
export function table(columns, items) {
  const cell = (tag, kind, content) => h(kind ? `${tag}.${kind}` : tag, [content]);
  return h('div.scroll', h('table',
    h('thead', h('tr', columns.map(([title, , kind]) => cell('th', kind, title)))),
    h('tbody', items.map(item => h('tr', columns.map(([, render, kind]) => cell('td', kind, render(item))))))));
}

export function toast(tone, text) {
  const shown = notice(tone, text);
  document.getElementById('toasts').append(shown);
  setTimeout(() => shown.remove(), 8000);
}
