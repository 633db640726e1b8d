// What a server has decided by this policy, and the requests that it holds for the owner.

import {Review} from 'page/dialog.js';
import {abridged, button, capitalised, counted, emptiness, h, heading} from 'page/dom.js';
import {badge} from 'page/figures.js';
import {get, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export async function activityView(session) {
    const accesses = await get('accesses');
    return [
        heading(
            'Activity',
            'Who asked for what, and what they were told. Overriding one teaches tacit what to suggest. It does not change the policy.',
            button('Refresh', () => session.refresh(true)),
        ),
        accesses.length === 0
            ? emptiness('Nothing yet', 'Requests are listed here while tacit serve is running.')
            : h(
                  'section',
                  'card',
                  abridged(h('ol', 'listing'), accesses, each => accessRow(session, each), 50),
              ),
    ];
}

/**
 * @param {Session} session
 * @param {Access} access
 */
function accessRow(session, {id, sentence, effect, moment, times, overridden}) {
    const wish = `should have been ${effect === 'allow' ? 'denied' : 'allowed'}`;
    const override = () =>
        session.act(
            () => post('override', {id, overridden: !overridden}),
            () => session.announce(overridden ? 'Taken back.' : `Recorded that it ${wish}.`),
        );
    const label = overridden ? 'Take back' : 'Override';
    return h(
        'li',
        '',
        h(
            'div',
            '',
            h('p', '', sentence),
            h(
                'p',
                'quiet hint',
                `${capitalised(moment)}${times > 1 ? `, ${counted(times, 'time')}` : ''}.`,
                overridden && ` You said that it ${wish}.`,
            ),
        ),
        badge(effect, effect === 'allow' ? 'Allowed' : 'Denied'),
        button(label, override, '', `${label}: ${sentence}`),
    );
}

/**
 * The requests that wait. One that comes later goes below them, so that no button moves as it is pressed.
 * @param {Session} session
 * @param {Waiting[]} waiting
 */
export function waitingList(session, waiting) {
    const list = h('div', 'waiting-list');
    /** @type {Map<number, HTMLElement>} */
    const cards = new Map();
    /** @param {Waiting[]} now */
    const show = now => {
        for (const [id, card] of cards) card.inert = !now.some(each => each.id === id);
        for (const each of now.filter(({id}) => !cards.has(id))) {
            const card = waitingCard(session, each);
            cards.set(each.id, card);
            list.append(card);
        }
    };
    const follow = () =>
        list.isConnected ? show(session.waiting) : session.removeEventListener('waiting', follow);
    session.addEventListener('waiting', follow);
    show(waiting);
    return list;
}

/**
 * @param {Session} session
 * @param {Waiting} waiting
 */
function waitingCard(session, {id, sentence, always}) {
    /** @param {Actions['respond'][0]['answer']} answer */
    const send = (answer, version = session.policy.version) =>
        post('respond', {id, answer, version});
    const undo = () =>
        session.act(
            () => send('undo'),
            ({summary}) => session.announce(String(summary)),
        );
    /** @param {'once'|'always'|'no'} answer */
    const respond = answer =>
        answer === 'always'
            ? new Review(session, {save: ({version}) => send(answer, version)}).open(
                  'Always allow this?',
                  'Allow',
                  () => ({always: id}),
              )
            : session.act(
                  () => send(answer),
                  ({summary}) => session.announce(String(summary), undo),
              );
    return h(
        'article',
        'card rows',
        h('div', '', badge('ask', 'Waiting for you')),
        h('h2', 'sentence', sentence),
        h('p', 'quiet', `“Always” adds the rule: ${always}`),
        h(
            'div',
            'actions',
            /** @type {const} */ (['once', 'always', 'no']).map(answer =>
                button(capitalised(answer), () => respond(answer)),
            ),
        ),
    );
}
