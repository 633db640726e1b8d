// Time zones, found by their cities.

import {suggesting} from 'page/dom.js';

const ZONES = Intl.supportedValuesOf('timeZone');

export function browserZone() {
    return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** @param {string} zone */
function cityOf(zone) {
    return zone.slice(zone.lastIndexOf('/') + 1).replaceAll('_', ' ');
}

/** @param {string|null} value */
export function zoneInput(value) {
    const [input, list] = suggesting('zones', ZONES, {
        value,
        required: true,
        placeholder: 'A city',
    });
    for (const option of list.options) option.label = cityOf(option.value);
    return /** @type {const} */ ([input, list]);
}

/**
 * A browser lists one name for each zone, such as Asia/Calcutta, but knows Asia/Kolkata too.
 * @param {string} typed A zone, or a city that one is named after.
 */
export function zoneNamed(typed) {
    const {compare} = new Intl.Collator('en', {sensitivity: 'base'});
    const listed = ZONES.find(zone =>
        [zone, cityOf(zone)].some(name => compare(name, typed) === 0),
    );
    const city = typed
        .toLowerCase()
        .replace(/\b./g, letter => letter.toUpperCase())
        .replaceAll(' ', '_');
    const regions = new Set(ZONES.map(zone => zone.split('/')[0]));
    return listed ?? [...regions].map(region => `${region}/${city}`).find(isZone) ?? typed;
}

/** @param {string} timeZone */
function isZone(timeZone) {
    try {
        return Boolean(new Intl.DateTimeFormat('en', {timeZone}));
    } catch {
        return false;
    }
}
