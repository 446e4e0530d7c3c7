// The question before a change, and the view of one stored message.
import {button, failed, field, fill, h, input, loading, notice, toast} from './dom.js';

function open(content, style = '') {
  const dialog = h(`dialog${style}`, {onclose: () => dialog.remove()}, content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks, then calls `act` with the form's values and shows the text that it gives. A failure stays in the dialog.
 * Resolves when the dialog closes, to whether `act` was called.
 */
export function ask({title, text, verb, danger = false, fields = [], noteRequired = false, act}) {
  let acted = false;
  const problem = h('div', {hidden: true, role: 'alert'});
  const confirm = h(danger ? 'button.primary.danger' : 'button.primary', verb);
  const cancel = button('Cancel', () => dialog.close());
  const onsubmit = async event => {
    event.preventDefault();
    acted = confirm.disabled = cancel.disabled = true;
    try {
      toast('good', await act(Object.fromEntries(new FormData(event.target))));
      dialog.close();
    } catch (error) {
      fill(problem, notice('bad', error.message)).hidden = false;
      confirm.disabled = cancel.disabled = false;
    }
  };
  const note = input({name: 'note', maxLength: 1000, required: noteRequired});
  const dialog = open(h('form.stack', {onsubmit},
    h('h2', title), h('p', text), fields,
    field(noteRequired ? 'Note for the record' : 'Note for the record (optional)', note),
    problem,
    h('div.bar', h('span.grow'), cancel, confirm)));
  dialog.oncancel = () => !cancel.disabled;
  if (danger) {
    cancel.focus();
  }
  return new Promise(resolve => dialog.addEventListener('close', () => resolve(acted)));
}

/** Shows what `load` renders, above buttons given as `[label, onclick, style]`. */
export function inspect(title, load, actions) {
  const body = h('div.stack');
  const closing = then => () => {
    dialog.close();
    then?.();
  };
  const close = button('Close', closing());
  const dialog = open(h('div.stack',
    h('div.bar', h('h2.grow', title), actions.map(([label, onclick, style]) => button(label, closing(onclick), style)), close),
    body), '.wide');
  close.focus();
  const show = () => {
    fill(body, loading());
    load().then(content => fill(body, content), error => fill(body, failed(error, show)));
  };
  show();
}

export const facts = pairs => h('dl', Object.entries(pairs).map(([name, value]) => [h('dt', name), h('dd', [value])]));
export const block = (title, text) => h('div', h('h3', title), h('pre', text));

/** Bytes exactly as they were stored: as text if they are UTF-8, else in Base64. */
export function stored(title, content) {
  if (!content) {
    return h('div', h('h3', title), h('p.dim', 'None.'));
  }
  const remarks = [content.text == null && 'not UTF-8, shown in Base64', content.cut && 'the first 64 KB'].filter(Boolean);
  return block(remarks.length ? `${title} (${remarks.join('; ')})` : title, content.text ?? content.base64);
}
