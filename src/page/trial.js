// Trying a request: what the policy says to it, and why.

import {fill, form, h, heading, labelled, warningList} from 'page/dom.js';
import {FIELD_LABELS, FIELDS, NamePicker} from 'page/fields.js';
import {badge} from 'page/figures.js';
import {PlaceMap} from 'page/map.js';
import {centreOf, wrapped} from 'page/regions.js';
import {messageOf, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/**
 * The time that a clock in the zone shows now, as a datetime-local input takes it.
 * @param {string} zone
 */
function now(zone) {
    const named = /^[+-]/.test(zone) ? {} : {timeZone: zone};
    return new Date().toLocaleString('sv', named).slice(0, 16).replace(' ', 'T');
}

/** @param {Verdict} verdict */
function reasoning({effect, ask, question, lead, rule, reasons, cautions, explanation}) {
    return [
        h('p', 'sentence', question),
        ask
            ? badge('ask', 'You are asked first')
            : badge(effect, effect === 'allow' ? 'Allowed' : 'Denied'),
        warningList(cautions),
        h('p', '', lead),
        rule && h('blockquote', '', rule),
        reasons.length > 0 && h('p', '', `But ${new Intl.ListFormat('en-GB').format(reasons)}.`),
        h('details', 'source', h('summary', '', 'In Prolog'), h('pre', '', explanation)),
    ];
}

/** @param {Session} session */
export function trialView(session) {
    const {policy, hierarchy, typed} = session;
    const verdict = h('div', {class: 'verdict', 'aria-live': 'polite'});
    let trials = 0;

    async function decide() {
        const number = ++trials;
        const request = Object.fromEntries(
            FIELDS.map((field, index) => [field, pickers[index].value ?? '']),
        );
        for (const field of FIELDS) typed[`trial ${field}`] = request[field];
        if (!request.subject) return fill(verdict, h('p', 'quiet', 'Choose who asks.'));
        const given = attributes
            .filter(([, {value}]) => value.trim())
            .map(([name, {value}]) => [name, value]);
        const shown = await post('decide', {
            request: {
                ...request,
                ...spot?.value(),
                ...(time && {time: time.value}),
                attributes: Object.fromEntries(given),
            },
        }).then(reasoning, error => [h('p', 'error', messageOf(error))]);
        if (number === trials) fill(verdict, shown);
    }

    const pickers = FIELDS.map(field => {
        const names = policy.names[field].filter(name => !hierarchy.members.has(name));
        const picker = new NamePicker(
            FIELD_LABELS[field],
            names,
            field === 'subject' ? 'Choose…' : 'Not given',
            decide,
        );
        picker.value = typed[`trial ${field}`] ?? (field === 'subject' ? '' : (names[0] ?? ''));
        return picker;
    });
    const time =
        policy.zone === null
            ? null
            : session.remember(
                  'trial time',
                  h('input', {type: 'datetime-local', value: now(policy.zone), input: decide}),
              );
    /** @type {[string, HTMLInputElement][]} */
    const attributes = policy.attributes.map(name => [
        name,
        session.remember(
            `trial attribute ${name}`,
            h('input', {placeholder: 'Not given', autocapitalize: 'none', input: decide}),
        ),
    ]);
    const spot = session.mapped ? spotPicker(session, decide) : null;
    decide();

    const lead = spot
        ? 'Can this person see you here, then? Click the map to choose a place.'
        : 'See what the policy says to a request, and why.';
    return [
        heading('Try a request', lead),
        h(
            'div',
            'card trial',
            form(
                decide,
                h(
                    'div',
                    'fields',
                    pickers[0].element,
                    spot?.select,
                    time && labelled('When', time),
                ),
                h(
                    'div',
                    'fields',
                    pickers.slice(1).map(picker => picker.element),
                    attributes.map(([name, input]) => labelled(name, input)),
                ),
                verdict,
            ),
            spot?.figure,
        ),
    ];
}

/**
 * A named place, or a point that is clicked or typed.
 * @param {Session} session
 * @param {() => void} changed
 */
function spotPicker(session, changed) {
    const {policy, evidence, typed} = session;
    const named = policy.places.flatMap(({named, title, box}) => {
        const [lat, lng] = box ? centreOf(box) : [0, 0];
        return named && box ? [{title, middle: wrapped({lat, lng}).map(String)}] : [];
    });
    const titles = ['Not given', ...named.map(({title}) => title), 'A point on the map'];
    const select = h(
        'select',
        '',
        titles.map(text => h('option', '', text)),
    );
    const inputs = ['lat', 'lon'].map(key =>
        session.remember(`trial ${key}`, h('input', {type: 'number', step: 'any'})),
    );
    /** @type {L.Marker|null} */
    let pin = null;

    function show() {
        const [lat, lon] = inputs.map(input => input.value);
        [typed['trial lat'], typed['trial lon']] = [lat, lon];
        const index = named.findIndex(({middle}) => middle[0] === lat && middle[1] === lon);
        select.selectedIndex = index >= 0 ? index + 1 : lat && lon ? titles.length - 1 : 0;
        if (pin) pin.setLatLng([Number(lat), Number(lon)]).getElement().hidden = !lat || !lon;
    }
    /** @param {string[]} degrees */
    function moveTo(degrees) {
        inputs.forEach((input, axis) => (input.value = degrees[axis]));
        show();
        changed();
    }
    select.options[titles.length - 1].disabled = true;
    select.addEventListener('change', () =>
        moveTo(named[select.selectedIndex - 1]?.middle ?? ['', '']),
    );
    for (const input of inputs)
        input.addEventListener('change', () => moveTo(inputs.map(({value}) => value)));
    show();

    const map = PlaceMap.figure('Map on which to choose a place', map => {
        map.frame([evidence.extent, ...policy.places.map(place => place.box)]);
        map.addSurroundings(session, evidence.select([]));
        map.addPlaces(policy.places, 'inside');
        pin = map.addMark([0, 0], 'pin');
        show();
        map.leaflet.on('click', ({latlng}) => moveTo(wrapped(latlng).map(String)));
    });
    const coordinates = h(
        'details',
        '',
        h('summary', 'quiet', 'Coordinates'),
        h('div', 'fields', labelled('Latitude', inputs[0]), labelled('Longitude', inputs[1])),
    );
    return {
        select: labelled('Where', select),
        figure: h('div', 'rows', map, coordinates),
        value: () => ({lat: inputs[0].value, lon: inputs[1].value}),
    };
}
