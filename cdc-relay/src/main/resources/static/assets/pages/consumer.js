// What the pages about a consumer share: choosing one.
import {get} from '../api.js';
import {empty, failed, fill, h, loading} from '../dom.js';
import {choice} from '../list.js';

/** Calls `render` with the chosen consumer's path below the API, and the field that chooses another. */
export function forConsumer(chosen, render) {
  const element = h('div.stack');
  const load = async () => {
    fill(element, h('section.card', loading()));
    try {
      const {items: names} = await get('consumers');
      const name = chosen ?? names[0];
      fill(element, names.length
        ? render(`consumers/${encodeURIComponent(name)}`, choice('Consumer', 'consumer', names.map(one => [one, one]), name))
        : h('section.card', empty('The relay knows no consumer', 'Give it each one’s address and login: tailbox.console.consumers.<name>.url, .username and .password.')));
    } catch (error) {
      fill(element, h('section.card', failed(error, load)));
    }
  };
  load();
  return element;
}
