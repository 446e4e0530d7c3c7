// What a consumer's reconciliation has found.
import {get, post} from '../api.js';
import {ask} from '../dialogs.js';
import {badge, button, code, field, fill, h, heading, input, notice} from '../dom.js';
import {counted, number, time, traceLink, words} from '../format.js';
import {choice, filters, go, list, textFilter} from '../list.js';
import {forConsumer} from './consumer.js';

const TONES = {STUCK: 'bad', PENDING: 'warn', FOUND: 'warn', REPAIRED: 'good', GONE: 'plain', RESOLVED: 'plain', SUPERSEDED: 'plain'};
const isOpen = finding => ['STUCK', 'PENDING', 'FOUND'].includes(finding.state);

const retry = path => ([id]) => ask({
  title: `Retry finding ${id}?`,
  text: 'The consumer looks again, and repairs the difference if it is still there.',
  verb: 'Retry',
  act: values => post(`${path}/findings/${id}/retry`, values).then(() => 'The repair will be tried again.'),
});

const resolve = path => ([id]) => ask({
  title: `Resolve finding ${id}?`,
  text: 'It is closed with no repair. Say what was done about it.',
  verb: 'Resolve',
  noteRequired: true,
  act: values => post(`${path}/findings/${id}/resolve`, values).then(() => 'The finding is resolved.'),
});

const run = path => ask({
  title: 'Reconcile now?',
  text: 'The consumer compares all its data with the source’s, and repairs what differs.',
  verb: 'Start',
  fields: field('Reconciliation (if the consumer has several)', input({name: 'name'})),
  act: values => post(`${path}/runs`, values).then(started => `Run ${started.id} has started.`),
}).then(acted => acted && go(location.hash));

function lastRun(path) {
  const element = h('div', {hidden: true});
  const describe = last => (last
    ? notice({FAILED: 'bad', RUNNING: 'info'}[last.state] ?? 'plain',
      'The last run, of ', code(last.name), ', began at ', time(last.startedAt), ` and ${last.state === 'RUNNING' ? 'is' : 'has'} ${last.state.toLowerCase()}: `,
      `${number(last.compared)} compared, ${counted(last.findings, 'finding')}. `, last.error)
    : notice('plain', 'Reconciliation has not run yet.'));
  // If the consumer does not answer, the list below says so.
  get(`${path}/runs`, {limit: 1}).then(({items}) => (fill(element, describe(items[0])).hidden = false), () => element.remove());
  return element;
}

export function findings({consumer, state, bizKey}) {
  const query = {state, bizKey};
  const states = [['', 'Any'], ...Object.keys(TONES).map(name => [name, words(name)])];
  return [
    heading('Reconciliation', 'Differences between a consumer’s data and its source, newest first. Only a stuck finding needs you.'),
    forConsumer(consumer, (base, chooser) => {
      const path = `${base}/reconciliation`;
      return [
        filters('findings', [chooser, choice('State', 'state', states, state), textFilter('Business key', 'bizKey', query)],
          h('button', 'Filter'), h('span.grow'), button('Reconcile now…', () => run(path))),
        lastRun(path),
        list({
          path: `${path}/findings`, query, noun: 'finding',
          nothing: ['No findings', 'No run has found a difference.'],
          columns: act => [
            ['Business key', finding => traceLink(finding.bizKey), 'key'],
            ['State', finding => badge(TONES[finding.state] ?? 'plain', words(finding.state))],
            ['Difference', finding => [
              code(finding.kind),
              h('span', finding.detail),
              isOpen(finding) && finding.lastError && h('span.dim', finding.lastError),
              finding.note && h('span.dim', `Note: ${finding.note}`)], 'prose'],
            ['Attempts', finding => number(finding.attempts), 'number'],
            ['Found', finding => time(finding.foundAt), 'tight'],
            ['', finding => isOpen(finding) && h('div.bar',
              button('Retry…', () => act(retry(path), [finding.id])),
              button('Resolve…', () => act(resolve(path), [finding.id]))), 'tight'],
          ],
        }),
      ];
    }),
  ];
}
