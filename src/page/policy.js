// The policy, by audience.

import {Review} from 'page/dialog.js';
import {abridged, button, capitalised, counted, emptiness, h, heading} from 'page/dom.js';
import {editRule} from 'page/editor.js';
import {badge, caveat, figures, membersOf, source} from 'page/figures.js';
import {get, household, live, messageOf, offers, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export function policyView(session) {
    const {rules, shared, paused} = session.policy;
    const audiences = [...new Set(rules.map(rule => rule.audience))];
    const summary =
        `${counted(rules.length, 'rule')}. ${shared ?? ''} ` +
        'A deny rule overrules the others, and whatever no rule allows is denied.';
    const cards = new Map(rules.map(rule => [rule, ruleCard(session, rule)]));
    const elsewhere = h('div', 'findings');
    if (offers('findings')) {
        get('findings').then(
            findings => showFindings(findings, cards, elsewhere),
            error =>
                elsewhere.append(h('p', 'note', `The rules were not checked. ${messageOf(error)}`)),
        );
    }
    return [
        heading(
            'Policy',
            summary,
            live && (paused || (rules.length > 0 && session.located)) && pauseSwitch(session),
            live && button('New rule', () => editRule(session, null)),
        ),
        paused && h('p', 'warnings', 'Sharing is paused: every request is denied.'),
        elsewhere,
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
                name,
                [...cards].filter(([rule]) => rule.audience === name),
            ),
        ),
    ];
}

/** A rule with one of these findings does not cover what its pictures would show. */
const VOID = ['unknown_class', 'dead', 'fault'];

/**
 * Puts each finding on its rule. They come after the rules, since a long policy takes a while to check.
 * @param {Finding[]} findings
 * @param {Map<Rule, HTMLElement>} cards
 * @param {HTMLElement} elsewhere For those on other clauses.
 */
function showFindings(findings, cards, elsewhere) {
    for (const {location, kind, severity, message} of findings) {
        const style = {error: 'error', warning: 'warnings', note: 'note'}[severity];
        const own = [...cards].filter(([rule]) => rule.location === location);
        for (const [, card] of own) {
            card.querySelector('.findings')?.append(h('p', style, capitalised(message)));
            if (VOID.includes(kind)) card.classList.add('void');
        }
        if (own.length === 0) elsewhere.append(h('p', style, `${location}: ${message}`));
    }
}

/** @param {Session} session */
function pauseSwitch(session) {
    const {paused, version} = session.policy;
    const flip = () =>
        paused
            ? new Review(session, {lead: 'Sharing has resumed.'}).open(
                  'Resume sharing?',
                  'Resume',
                  () => ({pause: false}),
              )
            : session.revise(() => post('edit', {pause: true, version}), 'Sharing is paused.');
    const control = button('Pause sharing', flip, 'switch');
    control.setAttribute('role', 'switch');
    control.ariaChecked = String(paused);
    return control;
}

/**
 * @param {string} name
 * @param {[Rule, HTMLElement][]} cards
 */
function audience(name, cards) {
    const rules = cards.map(([rule]) => rule);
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
        cards.map(([, card]) => card),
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
        rule.ended ? 'card rule void' : 'card rule',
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
        h(
            'div',
            'findings',
            rule.ended && h('p', 'warnings', 'This rule has ended: its last day has passed.'),
        ),
        live &&
            !rule.editable &&
            h(
                'p',
                'quiet hint',
                household
                    ? `Only whoever runs this server can change it, in ${rule.location}.`
                    : `To change it, edit ${rule.location}.`,
            ),
        unlimited &&
            h(
                'p',
                'quiet extent',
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
