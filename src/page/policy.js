// The policy, by audience.

import {Review} from 'page/dialog.js';
import {abridged, button, counted, emptiness, h, heading} from 'page/dom.js';
import {editRule} from 'page/editor.js';
import {badge, caveat, figures, membersOf, source} from 'page/figures.js';
import {live, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export function policyView(session) {
    const {rules, shared, paused} = session.policy;
    const audiences = [...new Set(rules.map(rule => rule.audience))];
    const summary =
        `${counted(rules.length, 'rule')}. ${shared ?? ''} ` +
        'A deny rule overrules the others, and whatever no rule allows is denied.';
    return [
        heading(
            'Policy',
            summary,
            live && rules.length > 0 && pauseSwitch(session),
            live && button('New rule', () => editRule(session, null)),
        ),
        paused && h('p', 'warnings', 'Sharing is paused: every request is denied.'),
        rules.length === 0 &&
            emptiness(
                'No rules yet',
                'Until there is one, every request is denied.',
                live && ' Write one, or ',
                live && h('a', {href: '#questions'}, 'answer some questions'),
                live && ' and tacit will suggest them.',
            ),
        ...audiences.map(name =>
            audience(
                session,
                name,
                rules.filter(rule => rule.audience === name),
            ),
        ),
    ];
}

/** @param {Session} session */
function pauseSwitch(session) {
    const {paused, version} = session.policy;
    const lead = paused ? 'Sharing has resumed.' : 'Sharing is paused.';
    const flip = () => session.revise(() => post('edit', {pause: !paused, version}), lead);
    const control = button('Pause sharing', flip, 'switch');
    control.setAttribute('role', 'switch');
    control.ariaChecked = String(paused);
    return control;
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
        name &&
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
    const {inside, outside, exceptions, undrawn} = rule;
    const unlimited =
        session.mapped && !undrawn && [...inside, ...outside, ...exceptions].length === 0;
    const remove = () =>
        new Review(session).open('Delete this rule?', 'Delete', () => ({remove: {rule: rule.id}}));
    return h(
        'article',
        'card rule',
        h(
            'div',
            'top',
            badge(rule.effect),
            h('h3', 'sentence', rule.brief ?? rule.sentence),
            live &&
                rule.editable &&
                h(
                    'div',
                    'actions',
                    button('Edit', () => editRule(session, rule)),
                    button('Delete', remove),
                ),
        ),
        live && !rule.editable && h('p', 'quiet hint', `To change it, edit ${rule.location}.`),
        unlimited &&
            h(
                'p',
                'quiet',
                rule.dates.length > 0
                    ? 'Anywhere, at any time on those days.'
                    : 'Anywhere, at any time.',
            ),
        rule.basis && h('p', 'quiet', rule.basis),
        caveat([rule]),
        figures(session, [rule]),
        source([rule]),
    );
}
