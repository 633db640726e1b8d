// The policy, by audience, and its history.

import {abridged, button, counted, emptiness, h} from 'page/dom.js';
import {openEditor} from 'page/editor.js';
import {badge, caveat, figures, membersOf, source} from 'page/figures.js';
import {live} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export function policyView(session) {
    const {rules} = session.policy;
    const audiences = [...new Set(rules.map(rule => rule.audience))];
    const summary =
        `${counted(rules.length, 'rule')}. A request is allowed when an allow rule ` +
        'holds and no deny rule does.';
    const tools =
        live &&
        h(
            'div',
            'actions',
            session.mapped && button('Name a place', () => openEditor(session, 'place')),
            button('New rule', () => openEditor(session, 'rule')),
        );
    return [
        h('div', 'heading', h('div', '', h('h1', '', 'Policy'), h('p', 'quiet', summary)), tools),
        rules.length === 0 &&
            emptiness('No rules yet', 'Until there is one, every request is denied.'),
        ...audiences.map(name =>
            audience(
                session,
                name,
                rules.filter(rule => rule.audience === name),
            ),
        ),
    ];
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {Rule[]} rules
 */
function audience(session, name, rules) {
    const members = membersOf(rules, 'subject').filter(member => member !== name);
    return h(
        'section',
        'audience',
        h(
            'div',
            'who',
            h('h2', '', name),
            abridged(h('ul', 'chips'), members, member => h('li', 'chip', member), 12),
        ),
        rules.map(rule => ruleCard(session, rule)),
    );
}

/**
 * @param {Session} session
 * @param {Rule} rule
 */
function ruleCard(session, rule) {
    const editable = live && rule.editable && (session.mapped || session.policy.zone !== null);
    return h(
        'article',
        'card rule',
        h(
            'div',
            'top',
            badge(rule.effect),
            h('h3', 'sentence', rule.sentence),
            editable && button('Edit', () => openEditor(session, rule)),
        ),
        caveat([rule]),
        figures(session, [rule]),
        source([rule]),
    );
}

/** @param {Session} session */
export function historyView({policy}) {
    /** @param {Policy['history'][0]} event */
    const row = event => h('li', '', h('time', 'quiet', event.time), h('span', '', event.summary));
    return [
        h('div', 'heading', h('h1', '', 'History')),
        abridged(h('ol', 'card history'), policy.history, row, 100),
    ];
}
