// Messages that a consumer has given up on.
import {get, postIds} from '../api.js';
import {ask, block, facts, inspect, stored} from '../dialogs.js';
import {button, code, h, heading} from '../dom.js';
import {counted, number, time, traceLink} from '../format.js';
import {filters, list, reported, textFilter} from '../list.js';
import {forConsumer} from './consumer.js';

const NOUN = 'dead letter';

function actionsAt(path) {
  const acting = (action, ids, what) => async values => reported(await postIds(`${path}/${action}`, ids, values), NOUN, what);
  const replay = ids => ask({
    title: `Replay ${counted(ids.length, NOUN)}?`,
    text: 'The consumer tries again. If the cause has not been mended, the message comes back here.',
    verb: 'Replay',
    act: acting('replay', ids, 'replayed'),
  });
  const discard = ids => ask({
    title: `Discard ${counted(ids.length, NOUN)}?`,
    text: 'A discarded message is never applied, and later ones with its key go on without it. Your name is recorded, and the consumer keeps the payload.',
    verb: 'Discard',
    danger: true,
    act: acting('discard', ids, 'discarded'),
  });
  return [['Replay…', replay], ['Discard…', discard, '.danger']];
}

async function whole(path) {
  const letter = await get(path);
  return [
    facts({
      'Business key': traceLink(letter.bizKey),
      'Group': code(letter.group),
      'Record': [code(letter.topic), `, partition ${letter.partition}, offset ${letter.offset}`],
      'Kafka key': [code(letter.key), letter.waiting > 0 && `, with ${counted(letter.waiting, 'message')} waiting behind it`],
      'Died': [time(letter.diedAt), `, after ${counted(letter.attempts, 'attempt')}`],
    }),
    stored('Payload', letter.payload),
    letter.headers.length > 0 && block('Headers', letter.headers.map(({name, value}) => `${name}: ${value?.text ?? value?.base64 ?? ''}`).join('\n')),
    block('Last error', letter.lastError),
  ];
}

export function deadLetters({consumer, group, topic, bizKey}) {
  const query = {group, topic, bizKey};
  return [
    heading('Dead letters', 'Messages that a consumer has given up on, newest first. Later messages with the same key wait behind each.'),
    forConsumer(consumer, (base, chooser) => {
      const path = `${base}/dead-letters`;
      const actions = actionsAt(path);
      const open = ({id}, act) => inspect(`Dead letter ${id}`, () => whole(`${path}/${id}`),
        actions.map(([label, action, style]) => [label, () => act(action, [id]), style]));
      return [
        filters('dead-letters', [chooser, textFilter('Business key', 'bizKey', query), textFilter('Topic', 'topic', query), textFilter('Group', 'group', query)]),
        list({
          path, query, noun: NOUN, actions,
          nothing: ['No dead letters', 'This consumer has not given up on any message.'],
          columns: act => [
            ['Business key', letter => traceLink(letter.bizKey), 'key'],
            ['Topic and group', letter => [code(letter.topic), h('code.dim', letter.group)], 'key'],
            ['Error', letter => h('span', letter.error), 'prose'],
            ['Attempts', letter => number(letter.attempts), 'number'],
            ['Holds up', letter => number(letter.waiting), 'number'],
            ['Died', letter => time(letter.diedAt), 'tight'],
            ['', letter => button('Open', () => open(letter, act)), 'tight'],
          ],
        }),
      ];
    }),
  ];
}
