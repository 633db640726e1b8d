// Pictures of rules, and of the change from some rules to others.

import {abridged, capitalised, h, lazily} from 'page/dom.js';
import {PlaceMap} from 'page/map.js';
import {WeekGrid} from 'page/week.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Rule} rule */
function placesOf(rule) {
    return [...rule.inside, ...rule.outside];
}

/** @param {Rule} rule */
function leftOut(rule) {
    return [...rule.outside, ...rule.exceptions];
}

/** @param {Effect} effect */
export function badge(effect, text = capitalised(effect)) {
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
        allow.count > 0 &&
            h('li', '', h('b', 'mark allow'), `${allow.count.toLocaleString('en')} allowed`),
        deny.count > 0 &&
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
    if (places.length === 0 && !rules.some(rule => rule.hours)) {
        // Above a policy's rule stand the people whom it covers.
        const told = before === after && rules[0].ranges.length < 2 && rules[0].reach.length === 0;
        return told ? null : lazily(h('div', 'trees'), () => trees(session, before, after));
    }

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
        if (before === after) grid.exclude(rules[0].outside);
        /** @type {Record<string, string>} */
        const keys =
            before === after
                ? {kept: 'Covered'}
                : {
                      ...(before.length > 0 && {kept: 'Unchanged', removed: 'Before only'}),
                      ...(after.length > 0 && {added: 'New'}),
                  };
        if (rules.some(rule => leftOut(rule).length > 0)) keys.outside = 'Left out';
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
            ...leftOut(rule).map(place => place.box),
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
    map.addPlaces(rules.flatMap(leftOut), 'outside');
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
    const reach = (after.length > 0 ? after : before).flatMap(rule => rule.reach);
    // A tree would tick every name that anybody reaches, as if everybody did.
    const tied = new Set(reach.map(({field}) => field));
    const others = [...fields].filter(
        field => !tied.has(field) && (tied.size === 0 || before !== after),
    );
    return [
        ...others.map(field =>
            session.hierarchy.figure(field, membersOf(before, field), membersOf(after, field)),
        ),
        ...[...tied].map(field =>
            reachFigure(
                field,
                reach.filter(group => group.field === field),
            ),
        ),
    ];
}

/**
 * @param {Field} field
 * @param {Rule['reach']} reach
 */
function reachFigure(field, reach) {
    /** @param {string[]} names */
    const chips = names => abridged(h('ul', 'chips'), names, name => h('li', 'chip', name), 12);
    /** @param {Rule['reach'][0]} group */
    const row = ({subjects, resources}) => h('li', '', chips(subjects), '→', chips(resources));
    return h(
        'figure',
        'tree',
        h('figcaption', '', field === 'target' ? 'Who reaches whose' : 'Who reaches what'),
        abridged(h('ul', 'reach'), reach, row, 8),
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
        rules.some(rule => rule.clause) &&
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
