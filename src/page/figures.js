// Pictures of rules, and of the change from some rules to others.

import {h, lazily} from 'page/dom.js';
import {PlaceMap} from 'page/map.js';
import {WeekGrid} from 'page/week.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Rule} rule */
export function placesOf(rule) {
    return [...rule.inside, ...rule.outside];
}

/** @param {Effect} effect */
export function badge(effect, text = effect === 'allow' ? 'Allow' : 'Deny') {
    return h('span', `badge ${effect}`, h('b', `mark ${effect}`), text);
}

/**
 * @param {import('page/evidence.js').Selection} selection
 * @param {Record<string, string>} keys What else is drawn, by its style.
 */
export function legend({allow, deny, sampled}, keys = {}) {
    return h(
        'ul',
        'legend',
        h('li', '', h('b', 'mark allow'), `${allow.count.toLocaleString('en')} allowed`),
        h('li', '', h('b', 'mark deny'), `${deny.count.toLocaleString('en')} denied`),
        sampled && h('li', '', 'in a sample'),
        Object.entries(keys).map(([style, text]) => h('li', '', h('i', `key ${style}`), text)),
    );
}

/**
 * A map and a week, or the class hierarchy for rules that have neither places nor times.
 * @param {Session} session
 * @param {Rule[]} before
 * @param {Rule[]} after
 */
export function figures(session, before, after = before) {
    const rules = [...new Set([...before, ...after])];
    if (rules.length === 0) return null;
    const places = rules.flatMap(placesOf);
    if (places.length === 0) return lazily(h('div', 'trees'), () => trees(session, before, after));

    // Of an allow rule and its exception, the week is the exception's: that is what changes.
    const effect =
        rules.some(rule => rule.effect === 'deny') && before.length > 0
            ? 'deny'
            : (rules.find(rule => rule.effect === 'allow') ?? rules[0]).effect;
    /** @param {Rule[]} some */
    const week = some => some.flatMap(rule => (rule.effect === effect ? rule.week : []));
    const mapped = session.evidence.extent !== null || places.some(place => place.box);

    return lazily(h('div', `figures ${effect}`), () => {
        const selection = session.evidence.select(rules);
        const grid = new WeekGrid(session.policy.zone, selection).show(week(before), week(after));
        /** @type {Record<string, string>} */
        const keys =
            before === after
                ? {kept: 'Covered'}
                : {
                      ...(before.length > 0 && {kept: 'Unchanged', removed: 'Before only'}),
                      ...(after.length > 0 && {added: 'New'}),
                  };
        if (rules.some(rule => rule.outside.some(place => place.box))) keys.outside = 'Left out';
        const map =
            mapped &&
            PlaceMap.figure('Map of the rule and its decisions', map => {
                drawRules(map, session, before, after);
                map.addSurroundings(session, selection);
            });
        return [map, h('div', 'beside', grid.element, legend(selection, keys))];
    });
}

/**
 * @param {PlaceMap} map
 * @param {Session} session
 * @param {Rule[]} before
 * @param {Rule[]} after
 */
function drawRules(map, session, before, after) {
    const rules = [...after, ...before];
    map.frame(
        rules.flatMap(rule => [
            rule.area ?? session.evidence.extent,
            ...rule.outside.map(place => place.box),
        ]),
    );
    /**
     * @param {Rule[]} some
     * @param {Rule[]} others
     * @param {string} alone The style of an area that only `some` have.
     */
    const drawAreas = (some, others, alone) => {
        const shared = new Set(others.map(rule => String(rule.area)));
        for (const {area, effect} of some) {
            if (area) map.addBox(area, `${effect} ${shared.has(String(area)) ? 'kept' : alone}`);
        }
    };
    drawAreas(after, before, 'added');
    drawAreas(
        before.filter(old => !after.some(rule => String(rule.area) === String(old.area))),
        [],
        'removed',
    );
    map.addPlaces(
        rules.flatMap(rule => rule.outside),
        'outside',
    );
    map.addPlaces(
        rules.flatMap(rule => rule.inside),
        'inside',
    );
}

/**
 * @param {Session} session
 * @param {Rule[]} before
 * @param {Rule[]} after
 */
function trees(session, before, after) {
    const fields = new Set(
        [...before, ...after].flatMap(rule => rule.ranges.map(({field}) => field)),
    );
    return [...fields].map(field =>
        session.hierarchy.figure(field, membersOf(before, field), membersOf(after, field)),
    );
}

/**
 * @param {Rule[]} rules
 * @param {Field} field
 */
export function membersOf(rules, field) {
    const ranges = rules.flatMap(rule => rule.ranges).filter(range => range.field === field);
    return [...new Set(ranges.flatMap(range => range.members))];
}

/** @param {Rule[]} rules */
export function source(rules) {
    return (
        rules.length > 0 &&
        h(
            'details',
            'source',
            h('summary', '', 'In Prolog', rules[0].location && `, at ${rules[0].location}`),
            h('pre', {tabindex: 0}, rules.map(rule => rule.clause).join('\n')),
        )
    );
}

/** @param {Rule[]} rules */
export function caveat(rules) {
    return (
        rules.some(rule => rule.undrawn) &&
        h('p', 'note', 'This rule has a test of the place or the time that is not drawn here.')
    );
}
