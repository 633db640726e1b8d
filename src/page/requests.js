// Single requests: the questions that tacit asks, and those that the owner tries.

import {button, emptiness, fill, h, labelled, lazily} from 'page/dom.js';
import {nameFields, valuesOf} from 'page/fields.js';
import {badge} from 'page/figures.js';
import {PlaceMap} from 'page/map.js';
import {wrapped} from 'page/regions.js';
import {get, messageOf, post} from 'page/server.js';
import {complain} from 'page/session.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export async function questionsView(session) {
    const questions = await get('questions');
    const purpose =
        'Your answers best tell the possible policies apart. They are recorded as ' +
        'decisions, and do not change the policy.';
    return [
        h(
            'div',
            'heading',
            h('div', '', h('h1', '', 'Questions'), h('p', 'quiet', purpose)),
            questions.length > 0 && button('Ask others', session.render),
        ),
        questions.length === 0 &&
            emptiness('Nothing to ask', 'No answer would change what tacit suggests.'),
        h(
            'div',
            'questions',
            questions.map(question => questionCard(session, question)),
        ),
    ];
}

/**
 * @param {Session} session
 * @param {Asked} question
 */
function questionCard(session, {sentence, request, position}) {
    /** @param {Effect} effect */
    const answer = async effect => {
        try {
            await post('answer', {effect, request});
            fill(actions, badge(effect, effect === 'allow' ? 'You allowed it' : 'You denied it'));
            actions.focus({preventScroll: true});
        } catch (error) {
            complain(error);
        }
    };
    const actions = h(
        'div',
        {class: 'actions', tabindex: -1},
        button('Allow', () => answer('allow')),
        button('Deny', () => answer('deny')),
    );
    /** @param {Position} at */
    const figure = at =>
        PlaceMap.figure('Map of the place in question', map => {
            map.frame([[at[0] - 0.004, at[1], at[0] + 0.004, at[1]]], 0);
            map.addSurroundings(session, session.evidence.select(null));
            map.addMark(at, 'pin');
        });
    return h(
        'article',
        'card question',
        h('h2', 'sentence', sentence),
        position && lazily(h('div', 'spot'), () => [figure(position)]),
        actions,
    );
}

/**
 * The time that a clock in the zone shows now, as a datetime-local input takes it.
 * @param {string} zone
 */
function now(zone) {
    const named = /^[+-]/.test(zone) ? {} : {timeZone: zone};
    return new Date().toLocaleString('sv', named).slice(0, 16).replace(' ', 'T');
}

/** @param {Session} session */
export function trialView(session) {
    const {policy, evidence, mapped} = session;
    const verdict = h('div', {class: 'verdict', 'aria-live': 'polite'});
    const [lat, lon] = [
        ['lat', 90],
        ['lon', 180],
    ].map(([name, most]) => h('input', {name, type: 'number', step: 'any', min: -most, max: most}));
    /** @type {() => void} */
    let movePin = () => {};
    let trials = 0;

    async function decide() {
        const number = ++trials;
        movePin();
        if (!form.checkValidity()) return fill(verdict);
        const shown = await post('decide', {request: valuesOf(form)}).then(
            ({effect, explanation}) => [
                badge(effect, effect === 'allow' ? 'Allowed' : 'Denied'),
                h('pre', '', explanation),
            ],
            error => [h('p', 'error', messageOf(error))],
        );
        if (number === trials) fill(verdict, shown);
    }

    const figure =
        mapped &&
        PlaceMap.figure('Map on which to choose a place', map => {
            map.frame([evidence.extent, ...policy.places.map(place => place.box)], 16);
            map.addPlaces(policy.places, 'inside');
            map.addSurroundings(session, evidence.select([]));
            const pin = map.addMark([0, 0], 'pin');
            movePin = () => {
                pin.getElement().hidden = !lat.value || !lon.value;
                pin.setLatLng([Number(lat.value), Number(lon.value)]);
            };
            movePin();
            map.leaflet.on('click', ({latlng}) => {
                [lat.value, lon.value] = wrapped(latlng).map(String);
                decide();
            });
        });

    /** @param {Event} event */
    const submit = event => {
        event.preventDefault();
        decide();
    };
    const time =
        policy.zone !== null &&
        labelled(
            `Time in ${policy.zone}`,
            h('input', {name: 'time', type: 'datetime-local', value: now(policy.zone)}),
        );
    const form = h(
        'form',
        {submit, change: decide},
        h('div', 'fields', nameFields(policy, 'trial', 'not given')),
        h(
            'div',
            'fields',
            time,
            mapped && labelled('Latitude', lat),
            mapped && labelled('Longitude', lon),
        ),
        h('div', 'actions', h('button', 'primary', 'Decide')),
        verdict,
    );
    const lead = mapped
        ? 'Can this person see me here, then? Click the map to choose a place.'
        : 'See what the policy says to a request, and why.';
    return [
        h('div', 'heading', h('div', '', h('h1', '', 'Try a request'), h('p', 'quiet', lead))),
        h('div', 'card trial', figure, form),
    ];
}
