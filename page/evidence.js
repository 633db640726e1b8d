// The owner's decisions, ready to draw.

export const HOURS_A_WEEK = 7 * 24;

/**
 * The decisions of one effect. `x` and `y` run from 0 to 1 across the world's map.
 * @typedef {{count: number, x: number[], y: number[], hourly: Uint32Array}} Marks
 * @typedef {Record<Effect, Marks>} Selection
 */

export class Evidence {
    /** @param {Columns} columns */
    constructor(columns) {
        this.columns = columns;
        this.stamp = columns.stamp;
        this.home = columns.home;
    }

    /**
     * @param {Rule[]|null} rules Null selects every decision.
     * @returns {Selection} The decisions on requests that the rules are about.
     */
    select(rules) {
        const wanted = rules && new Set(rules.flatMap(rule => rule.kinds));
        /** @returns {Marks} */
        const none = () => ({count: 0, x: [], y: [], hourly: new Uint32Array(HOURS_A_WEEK)});
        const selection = {allow: none(), deny: none()};
        this.columns.kind.forEach((kind, row) => {
            if (wanted && !wanted.has(kind)) return;
            const marks = this.columns.allowed[row] ? selection.allow : selection.deny;
            const position = this.position(row);
            const minute = this.columns.minute[row];
            ++marks.count;
            if (minute !== null) ++marks.hourly[Math.floor(minute / 60)];
            if (position) {
                marks.x.push(position[1] / 360 + 0.5);
                marks.y.push(0.5 - Math.atanh(Math.sin(position[0] * Math.PI / 180)) / 2 / Math.PI);
            }
        });
        return selection;
    }

    /**
     * @param {number} row
     * @returns {Position|null}
     */
    position(row) {
        const lat = this.columns.lat[row];
        const lon = this.columns.lon[row];
        return lat === null || lon === null ? null : [lat / 1e6, lon / 1e6];
    }

    /** @returns {Box|null} Where the owner usually is: an odd journey does not stretch it. */
    get extent() {
        const {lat, lon} = this.columns;
        /** @param {(number|null)[]} column */
        const range = column => {
            const sorted = Int32Array.from(column.filter(value => value !== null), Number).sort();
            const odd = Math.floor(sorted.length / 50);
            return [sorted[odd] / 1e6, sorted[sorted.length - 1 - odd] / 1e6];
        };
        if (this.usual === undefined) {
            const [[south, north], [west, east]] = [range(lat), range(lon)];
            /** @type {Box|null|undefined} */
            this.usual = Number.isNaN(south) ? null : [south, west, north, east];
        }
        return this.usual;
    }

    get timed() {
        return this.columns.minute.some(minute => minute !== null);
    }
}
