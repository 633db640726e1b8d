// The owner's name, time zone and history, and the guide that leads a newcomer from there to a rule.

import {propose, Review} from 'page/dialog.js';
import {form, h, heading, labelled} from 'page/dom.js';
import {dropZone} from 'page/files.js';
import {PlaceMap} from 'page/map.js';
import {fileList, holdings, readingNotes} from 'page/records.js';
import {household} from 'page/server.js';
import {browserZone, zoneInput, zoneNamed} from 'page/zones.js';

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
    /** @param {Event} event Going on saves what has been typed. */
    const click = async event => {
        event.preventDefault();
        if (next && ((await session.unsaved?.()) ?? true)) location.hash = next.name;
    };
    const style = STEPS[index]?.done(session.policy) ? 'button primary' : 'button';
    return (
        isGuided(session) &&
        h(
            'div',
            'guide',
            h('ol', {class: 'steps', 'aria-label': 'Getting started'}, steps),
            next && h('a', {class: style, href: `#${next.name}`, click}, 'Next'),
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
        (!isUnintroduced(session) || readingNotes(session).length > 0) && historyCard(session),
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
export function profileCard(session) {
    const {policy, typed} = session;
    const value = policy.owner ?? policy.names.target[0];
    const name = session.remember(
        'owner',
        h('input', {
            value,
            readonly: household, // It is their login's.
            required: isNewcomer(session),
            autocomplete: 'given-name',
        }),
    );
    const stated = policy.zone_source === 'policy' || policy.zone?.includes('/');
    const [zone, zones] = zoneInput(stated ? policy.zone : browserZone());
    session.remember('zone', zone);
    const save = () => {
        const profile = {owner: name.value.trim() || undefined, zone: zoneNamed(zone.value.trim())};
        return propose(
            new Review(session),
            'Save this?',
            () => ({profile}),
            () => {
                delete typed.owner;
                delete typed.zone;
            },
        );
    };
    session.unsaved = async () => !(typed.owner || typed.zone) || save();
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
                labelled('Your time zone, or a city in it', zone, zones),
                h('button', saved ? '' : 'primary', isUnintroduced(session) ? 'Start' : 'Save'),
            ),
        ),
    );
}

/** @param {Session} session */
export function historyCard(session) {
    const {policy, evidence} = session;
    const held = holdings(policy.recorded);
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
        dropZone(session, 'Choose a history file', 'you'),
        readingNotes(session),
        held && h('p', '', `tacit holds ${held}.`),
        held && fileList(session),
        evidence.extent &&
            PlaceMap.figure('Map of where you have been', map => {
                map.frame([evidence.extent]);
                map.addSurroundings(session, evidence.select([]));
            }),
    );
}
