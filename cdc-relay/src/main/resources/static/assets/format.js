// Numbers, times and links as the pages show them.
import {code, h} from './dom.js';

export const number = value => value.toLocaleString('en-US', {maximumFractionDigits: 1});
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
export const words = constant => constant[0] + constant.slice(1).toLowerCase().replaceAll('_', ' ');

function scaled(value, units) {
  const [size, unit] = units.findLast(([least]) => value >= least) ?? units[0];
  return `${number(value / size)} ${unit}`;
}

export const bytes = size => scaled(size, [[1, 'B'], [2 ** 10, 'KB'], [2 ** 20, 'MB']]);
export const duration = millis => scaled(millis, [[1, 'ms'], [1e3, 's'], [6e4, 'min'], [36e5, 'h']]);

/** In the browser's time zone, with the instant in UTC as its tooltip. */
export function time(instant) {
  const date = new Date(instant);
  const today = date.toDateString() === new Date().toDateString();
  return h('time', {dateTime: instant, title: instant}, today ? date.toLocaleTimeString('sv') : date.toLocaleString('sv'));
}

/** Without the parameters that are empty. */
export function withQuery(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ''));
  return query.size ? `${path}?${query}` : path;
}

export const route = (page, parameters) => withQuery(`#/${page}`, parameters);
export const traceLink = bizKey => (bizKey ? h('a', {href: route('trace', {bizKey}), title: 'Trace this key'}, code(bizKey)) : code(null));
