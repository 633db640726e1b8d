// The owner's decisions, ready to draw.

import {holds, HOURS_A_WEEK} from 'page/regions.js';

/**
 * @typedef {{x: number[], y: number[]}} Points Each runs from 0 to 1 across the world's map.
 * @typedef {Points&{count: number, hourly: Uint32Array}} Marks The decisions of one effect.
 * @typedef {Record<Answer, Marks>&{sampled: boolean}} Selection
 */

/**
 * @param {Points} points
 * @param {number|null} lat In millionths of a degree.
 * @param {number|null} lon
 */
function addPoint(points, lat, lon) {
    if (lat === null || lon === null) return;
    points.x.push(lon / 360e6 + 0.5);
    points.y.push(0.5 - Math.atanh(Math.sin((lat * Math.PI) / 180e6)) / 2 / Math.PI);
}

/**
 * @param {Rule} rule
 * @param {Position} position
 */
function isAt({inside, outside, exceptions}, position) {
    return (
        inside.every(({box}) => !box || holds(box, position)) &&
        ![...outside, ...exceptions].some(({box, week}) => box && !week && holds(box, position))
    );
}

export class Evidence {
    /** @param {Columns} columns */
    constructor(columns) {
        this.columns = columns;
        this.stamp = columns.stamp;
        this.home = columns.home;
        /** @type {Points} */
        this.fixes = {x: [], y: []};
        columns.fixes.lat.forEach((lat, row) => addPoint(this.fixes, lat, columns.fixes.lon[row]));
    }

    /**
     * @param {Rule[]|null} rules Null selects every decision.
     * @returns {Selection} The decisions on requests that the rules are about. Its hours have only those
     *     at the rules' places.
     */
    select(rules) {
        const wanted = rules && new Set(rules.flatMap(rule => rule.kinds));
        const {lat, lon} = this.columns;
        /** @param {number} row */
        const isThere = row =>
            !rules ||
            lat[row] === null ||
            rules.some(rule => isAt(rule, [Number(lat[row]) / 1e6, Number(lon[row]) / 1e6]));
        /** @returns {Marks} */
        const none = () => ({count: 0, x: [], y: [], hourly: new Uint32Array(HOURS_A_WEEK)});
        const selection = {allow: none(), deny: none(), sampled: this.columns.sampled};
        this.columns.kind.forEach((kind, row) => {
            if (wanted && !wanted.has(kind)) return;
            const marks = this.columns.allowed[row] ? selection.allow : selection.deny;
            const minute = this.columns.minute[row];
            ++marks.count;
            if (minute !== null && isThere(row)) ++marks.hourly[Math.floor(minute / 60)];
            addPoint(marks, lat[row], lon[row]);
        });
        return selection;
    }

    /** @returns {Box|null} Where the owner usually is: an odd journey does not stretch it. */
    get extent() {
        const {lat, lon, fixes} = this.columns;
        /** @param {(number|null)[]} column */
        const range = column => {
            const sorted = Int32Array.from(
                column.filter(value => value !== null),
                Number,
            ).sort();
            const odd = Math.floor(sorted.length / 50);
            return [sorted[odd] / 1e6, sorted[sorted.length - 1 - odd] / 1e6];
        };
        if (this.usual === undefined) {
            const [[south, north], [west, east]] = [
                lat.concat(fixes.lat),
                lon.concat(fixes.lon),
            ].map(range);
            /** @type {Box|null|undefined} */
            this.usual = Number.isNaN(south) ? null : [south, west, north, east];
        }
        return this.usual;
    }

    /**
     * @param {Box[]} taken
     * @returns {Position|null} Where the owner is most often, outside those boxes.
     */
    busiest(taken) {
        const {lat, lon} = this.columns.fixes.lat.length > 0 ? this.columns.fixes : this.columns;
        /** @type {Map<string, number>} */
        const squares = new Map();
        /** @type {Position|null} */
        let best = null;
        let most = 0;
        lat.forEach((north, row) => {
            if (north === null) return;
            /** @type {Position} */
            const position = [north / 1e6, Number(lon[row]) / 1e6];
            if (taken.some(box => holds(box, position))) return;
            const square = String(position.map(degrees => Math.round(degrees * 1000)));
            const count = (squares.get(square) ?? 0) + 1;
            squares.set(square, count);
            if (count > most) [most, best] = [count, position];
        });
        return best;
    }
}
