// The owner's places, on a map and in a list.

import {Review} from 'page/dialog.js';
import {button, capitalised, counted, emptiness, h, heading} from 'page/dom.js';
import {editPlace} from 'page/editor.js';
import {PlaceMap} from 'page/map.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export function placesView(session) {
    const {policy, evidence} = session;
    const places = policy.places
        .filter(place => place.box)
        .sort((a, b) => Number(b.named) - Number(a.named));
    const map = PlaceMap.figure('Map of your places', map => {
        map.frame([evidence.extent, ...places.map(place => place.box)], 40);
        map.addPlaces(places, 'kept');
        map.addSurroundings(session, evidence.select([]));
    });
    return [
        heading(
            'Places',
            'Questions and rules speak of places by the names that you give them.',
            button('Name a place', () => editPlace(session, null)),
        ),
        session.mapped
            ? h(
                  'div',
                  'card trial',
                  h(
                      'ul',
                      'listing',
                      places.map(place => placeRow(session, place)),
                  ),
                  map,
              )
            : emptiness(
                  'No places yet',
                  h('a', {href: '#you'}, 'Add your history'),
                  ', and they will be on the map.',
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
