// The owner's name, time zone and history, and the guide that leads a newcomer from there to a rule.

import {propose} from 'page/dialog.js';
import {counted, form, h, heading, labelled, suggesting, warningList} from 'page/dom.js';
import {dropZone} from 'page/files.js';
import {PlaceMap} from 'page/map.js';
import {put} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @type {{name: string, label: string, done: (policy: Policy) => boolean}[]} */
const STEPS = [
    {
        name: 'you',
        label: 'You and your history',
        done: policy => policy.zone_source === 'policy' && policy.recorded.fixes > 0,
    },
    {name: 'people', label: 'Your people', done: policy => policy.circles.length > 0},
    {name: 'places', label: 'Your places', done: policy => policy.places.some(place => place.box)},
    {name: 'questions', label: 'A few questions', done: policy => policy.recorded.decisions > 0},
    {name: 'suggestions', label: 'Your first rule', done: () => false},
];

/** @type {string[]} About the files that were last dropped. */
let readingWarnings = [];

export function browserZone() {
    return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** @param {Session} session */
export function isNewcomer({policy}) {
    return policy.rules.length === 0 && policy.recorded.decisions === 0;
}

/** @param {Session} session A newcomer's name and zone come before all else. */
function isUnintroduced(session) {
    const {owner, zone_source} = session.policy;
    return isNewcomer(session) && (owner === null || zone_source !== 'policy');
}

/**
 * It is shown until there is a rule, to someone who is working from their own history.
 * @param {Session} session
 */
function isGuided(session) {
    return (
        isNewcomer(session) || (session.policy.rules.length === 0 && session.policy.owner !== null)
    );
}

/**
 * @param {Session} session
 * @param {string} current
 */
export function guide(session, current) {
    const steps = STEPS.map(({name, label, done}) =>
        h(
            'li',
            done(session.policy) ? 'done' : '',
            h(
                'a',
                {href: `#${name}`, 'aria-current': name === current ? 'step' : null},
                h('span', '', label),
            ),
        ),
    );
    const index = STEPS.findIndex(({name}) => name === current);
    const next = index >= 0 && !(index === 0 && isUnintroduced(session)) && STEPS[index + 1];
    const style = STEPS[index]?.done(session.policy) ? 'button primary' : 'button';
    return (
        isGuided(session) &&
        h(
            'div',
            'guide',
            h('ol', {class: 'steps', 'aria-label': 'Getting started'}, steps),
            next && h('a', {class: style, href: `#${next.name}`}, 'Next'),
        )
    );
}

/** @param {Session} session */
export function startView(session) {
    const [title, lead] = isNewcomer(session)
        ? [
              'Welcome',
              'tacit works out who may see where you are, from a few answers of yours. ' +
                  'Nothing leaves this computer.',
          ]
        : ['You and your history', 'Nothing here leaves this computer.'];
    return [
        heading(title, lead),
        profileCard(session),
        !isUnintroduced(session) && historyCard(session),
    ];
}

/**
 * What stands in for a view that needs to know the hour.
 * @param {Session} session
 */
export function zoneView(session) {
    const lead =
        'The recorded times have several offsets, so tacit cannot tell which clocks you live by.';
    return [heading('Choose your time zone', lead), profileCard(session)];
}

/** @param {Session} session */
function profileCard(session) {
    const {policy, typed} = session;
    // Decisions and rules name the owner, and would be about somebody else under another name.
    const settled = policy.owner !== null && !isNewcomer(session);
    const value = policy.owner ?? policy.names.target[0];
    const name = session.remember(
        'owner',
        h('input', {
            value,
            readonly: settled,
            required: isNewcomer(session),
            autocomplete: 'given-name',
        }),
    );
    const stated = policy.zone_source === 'policy' || policy.zone?.includes('/');
    const [zone, zones] = suggesting('zones', Intl.supportedValuesOf('timeZone'), {
        value: stated ? policy.zone : browserZone(),
        required: true,
    });
    session.remember('zone', zone);
    const save = () => {
        const profile = {owner: name.value.trim() || undefined, zone: zone.value.trim()};
        propose(session, 'Change the time zone?', {profile}, () => {
            delete typed.owner;
            delete typed.zone;
        });
    };
    const saved = policy.zone_source === 'policy' && policy.owner !== null;
    return h(
        'section',
        'card',
        h('h2', '', 'About you'),
        form(
            save,
            h(
                'div',
                'fields',
                labelled('Your name', name),
                labelled('Your time zone', zone, zones),
                h('button', saved ? '' : 'primary', isUnintroduced(session) ? 'Start' : 'Save'),
            ),
        ),
    );
}

/** @param {Session} session */
function historyCard(session) {
    const {policy, evidence} = session;
    const {fixes, decisions} = policy.recorded;
    /** @param {File[]} files */
    const record = files =>
        session.act(
            async () => {
                const results = [];
                for (const file of files) results.push(await put('records', file));
                readingWarnings = results.flatMap(result => result.warnings);
                return results;
            },
            results => {
                /** @param {keyof Recorded} key */
                const total = key => results.reduce((sum, result) => sum + result[key], 0);
                const added = holdings(total('fixes'), total('decisions'));
                session.announce(`Recorded ${added || 'nothing new'}.`);
            },
        );
    const held = holdings(fixes, decisions);
    return h(
        'section',
        'card',
        h('h2', '', 'Where you have been'),
        h(
            'p',
            'quiet',
            "Export your timeline from your phone's location settings or from Google Maps, or take " +
                'a file from OwnTracks or a GPS logger. A table of past decisions will do too.',
        ),
        dropZone('Choose a history file', record),
        warningList(readingWarnings.slice(0, 20)),
        held && h('p', '', `tacit holds ${held}.`),
        evidence.extent &&
            PlaceMap.figure('Map of where you have been', map => {
                map.frame([evidence.extent]);
                map.addSurroundings(session, evidence.select([]));
            }),
    );
}

/**
 * @param {number} fixes
 * @param {number} decisions
 */
function holdings(fixes, decisions) {
    return [
        fixes > 0 && counted(fixes, 'position'),
        decisions > 0 && counted(decisions, 'decision'),
    ]
        .filter(Boolean)
        .join(' and ');
}
