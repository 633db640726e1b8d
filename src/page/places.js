// The owner's places, on a map and in a list: those that have names, and those found in the history.

import {propose, Review} from 'page/dialog.js';
import {button, capitalised, counted, emptiness, form, h, heading} from 'page/dom.js';
import {editPlace} from 'page/editor.js';
import {PlaceMap} from 'page/map.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export async function placesView(session) {
    const visits = await session.visits;
    const {policy, evidence} = session;
    const boxed = policy.places.filter(place => place.box);
    // Numbers tell the unnamed ones apart, in the list and on the map.
    const places = [
        ...boxed.filter(({named}) => named),
        ...boxed
            .filter(({named}) => !named)
            .map((place, index) => ({...place, title: `area ${index + 1}`})),
    ];
    const found = visits.filter(({saved}) => !saved);
    const map = PlaceMap.figure('Map of your places', map => {
        map.frame([evidence.extent, ...[...places, ...found].map(place => place.box)], 32);
        map.addPlaces(
            places.map(place => ({...place, named: true})),
            'kept',
        );
        map.addProposals(found);
        map.addSurroundings(session, evidence.select([]));
    });
    const list = h(
        'div',
        'rows',
        places.length > 0 &&
            h(
                'ul',
                'listing',
                places.map(place => placeRow(session, place)),
            ),
        found.length > 0 && proposals(session, found),
        places.length + found.length === 0 && h('p', 'quiet', 'No place has a name yet.'),
    );
    return [
        heading(
            'Places',
            'Questions and rules speak of places by the names that you give them.',
            button('Draw a place', () => editPlace(session, null)),
        ),
        session.mapped
            ? h('div', 'card trial', list, map)
            : emptiness(
                  'No places yet',
                  h('a', {href: '#you'}, 'Add your history'),
                  ', and tacit will find them.',
              ),
    ];
}

/**
 * @param {Session} session
 * @param {Place} place
 */
function placeRow(session, place) {
    const {name, title, caption} = place;
    const rules = session.policy.rules.filter(({inside, outside}) =>
        [...inside, ...outside].some(other => other.name === name),
    ).length;
    const question =
        rules > 0 ? `Delete ${title}, and ${counted(rules, 'rule')} with it?` : `Delete ${title}?`;
    const remove = () =>
        new Review(session).open(question, 'Delete', () => ({remove: {place: name}}));
    const uses = rules > 0 ? `In ${counted(rules, 'rule')}.` : 'In no rule.';
    return h(
        'li',
        '',
        h('div', '', h('h2', '', title), h('p', 'quiet', `${capitalised(caption)}. ${uses}`)),
        h(
            'div',
            'actions',
            button('Edit', () => editPlace(session, place), '', `Edit ${title}`),
            button('Delete', remove, '', `Delete ${title}`),
        ),
    );
}

/**
 * @param {Session} session
 * @param {Visit[]} found
 */
function proposals(session, found) {
    // A place that tacit could only number waits for a name.
    const inputs = found.map(({name, box}) => {
        const value = /^spot_\d+$/.test(name) ? '' : name;
        return session.remember(
            `place ${box}`,
            h('input', {value, placeholder: 'Leave unnamed', autocapitalize: 'none'}),
        );
    });
    const rows = found.map(({title, box, hours}, index) =>
        h(
            'div',
            'fields',
            h(
                'label',
                'field',
                h('span', '', `${title}: ${counted(hours, 'hour')} a week`),
                inputs[index],
            ),
            button(
                'Adjust',
                () => editPlace(session, null, {name: inputs[index].value.trim(), box}),
                '',
                `Adjust ${title}`,
            ),
        ),
    );
    const save = () => {
        const where = found.map(({box}, index) => ({
            name: null,
            rename: inputs[index].value.trim(),
            box,
        }));
        return propose(new Review(session), 'Save these names?', () => ({
            where: where.filter(({rename}) => rename),
        }));
    };
    session.unsaved = async () => !found.some(({box}) => session.typed[`place ${box}`]) || save();
    return form(
        save,
        h('h2', '', 'Found in your history'),
        rows,
        h('div', 'actions', h('button', 'primary', 'Save these names')),
    );
}
