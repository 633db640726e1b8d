// Showing where people are: on a map, and in words for when the map has no background.

import {capitalised, h} from 'page/dom.js';
import {ageText, lengthText, offsetText} from 'page/household/words.js';
import {PlaceMap} from 'page/map.js';

/**
 * @param {Partial<Sight>|undefined} sight
 * @returns {Position|null}
 */
function positionOf(sight) {
    return sight?.lat === undefined || sight.lon === undefined ? null : [sight.lat, sight.lon];
}

/**
 * Looks again and again, while the element is in the page and the page is in sight.
 * @param {HTMLElement} element
 * @param {() => number} seconds Between looks.
 * @param {() => Promise<unknown>} look
 */
export function everyWhileShown(element, seconds, look) {
    let last = Date.now();
    const timer = setInterval(() => {
        if (!element.isConnected) clearInterval(timer);
        if (!element.isConnected || document.hidden || Date.now() - last < 1000 * seconds()) return;
        last = Date.now();
        look().catch(() => {}); // What is shown says how old it is.
    }, 1000);
}

/**
 * @param {Sight} sight
 * @param {Sight} [own] Where the reader is.
 * @param {Place[]} places The reader's.
 */
export function sightLine(sight, own, places = []) {
    const [position, origin] = [sight, own].map(positionOf);
    const {acc = 0, precision, place, tst} = sight;
    const isExact = precision === 'location';
    const holder = places.find(
        ({named, box}) =>
            named &&
            box &&
            position &&
            box[0] <= position[0] &&
            position[0] <= box[2] &&
            box[1] <= position[1] &&
            position[1] <= box[3],
    );
    const parts = [
        place ?? (isExact && acc < 200 && holder && `at your place “${holder.title}”`),
        position && !isExact && `somewhere in a ${precision}`,
        position && origin && offsetText(origin, position, acc),
        isExact && acc > 0 && `to within ${lengthText(acc)}`,
    ].filter(Boolean);
    const scheme = /iPhone|iPad|Macintosh/.test(navigator.userAgent) ? 'maps://?q=' : 'geo:0,0?q=';
    return h(
        'p',
        'sight',
        h('b', '', `${capitalised(ageText(tst))}${parts.length > 0 ? ':' : '.'}`),
        parts.length > 0 && ` ${parts.join(', ')}.`,
        ' ',
        isExact && h('a', {href: `${scheme}${position}`}, 'Open in maps'),
    );
}

/** It frames everyone, and then stays as it is moved until other people are on it, or one leaves it. */
export class PeopleMap {
    /** @type {{map: PlaceMap, pins: L.LayerGroup}|null} */
    #drawn = null;
    /** @type {Whereabouts[]} */
    #sights = [];
    #framed = '';

    /** @param {Place[]} places */
    constructor(places = []) {
        this.element = PlaceMap.figure('Map of people', map => {
            map.addPlaces(
                places.filter(({named}) => named),
                'other',
            );
            this.#drawn = {map, pins: L.layerGroup().addTo(map.leaflet)};
            this.show(this.#sights);
        });
        this.element.classList.add('people-map');
        this.element.hidden = true;
    }

    /** @param {Whereabouts[]} sights One with no name is the reader. */
    show(sights) {
        this.#sights = sights;
        const placed = sights.flatMap(sight => {
            const position = positionOf(sight);
            return position ? [{...sight, position}] : [];
        });
        this.element.hidden = placed.length === 0;
        if (!this.#drawn || placed.length === 0) return;
        const {map, pins} = this.#drawn;
        const framing = JSON.stringify(placed.map(({name, position}) => [name, position]));
        const names = (/** @type {string} */ text) => text.replace(/\[[-\d.,e]+\]/g, '');
        const isLost = () =>
            framing !== this.#framed &&
            placed.some(({position}) => !map.leaflet.getBounds().contains([position, position]));
        if (names(framing) !== names(this.#framed) || isLost()) {
            const boxes = placed.map(({position: [lat, lon], acc = 0}) => {
                const reach = Math.max(acc, 150) / 111_195;
                return /** @type {Box} */ ([lat - reach, lon - reach, lat + reach, lon + reach]);
            });
            map.frame(boxes, 56);
        }
        this.#framed = framing;
        pins.clearLayers();
        for (const {name, position, acc = 0, precision, tst} of placed) {
            const style = !name ? 'own' : precision === 'location' ? 'exact' : 'rough';
            L.circle(position, {
                radius: acc,
                className: `reach ${style}`,
                interactive: false,
            }).addTo(pins);
            map.addMark(
                position,
                `person ${style}`,
                name ? `${name}\n${ageText(tst)}` : 'You',
                pins,
            );
        }
    }
}
