// Boxes and weeks, in the forms in which the page draws them.

export const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const DAY = 24 * 60;
export const HOURS_A_WEEK = 7 * 24;
const MINUTES_A_WEEK = HOURS_A_WEEK * 60;
/** @type {Span[]} */
export const ALWAYS = [[0, MINUTES_A_WEEK]];

/**
 * A box that crosses the antimeridian is drawn on into the next copy of the world.
 * @param {Box} box
 * @returns {L.Corners}
 */
export function corners([south, west, north, east]) {
    return [
        [south, west],
        [north, east < west ? east + 360 : east],
    ];
}

/**
 * The point of the real world, to a metre or so, under a point of the endless map.
 * @param {L.LatLng} point
 * @returns {Position}
 */
export function wrapped({lat, lng}) {
    const lon = Math.abs(lng) <= 180 ? lng : lng - 360 * Math.round(lng / 360);
    return [Number(lat.toFixed(5)), Number(lon.toFixed(5))];
}

/**
 * @param {Box} box
 * @param {Position} position
 */
export function holds([south, west, north, east], [lat, lon]) {
    const between = west <= east ? west <= lon && lon <= east : west <= lon || lon <= east;
    return south <= lat && lat <= north && between;
}

/** @param {Box} box @returns {Position} */
export function centreOf(box) {
    const [[south, west], [north, east]] = corners(box);
    return [(south + north) / 2, (west + east) / 2];
}

/**
 * @param {Position} centre
 * @param {number} metres
 * @returns {Box} A square with sides of that length.
 */
export function squareAround([lat, lon], metres) {
    const tall = metres / 2 / 111195;
    const wide = Math.min(90, tall / Math.cos((lat * Math.PI) / 180));
    const [south, north] = [Math.max(-90, lat - tall), Math.min(90, lat + tall)];
    return [...wrapped({lat: south, lng: lon - wide}), ...wrapped({lat: north, lng: lon + wide})];
}

/**
 * The same hours on some days. If it ends no later than it starts, it runs past midnight.
 * @typedef {{days: number[], from: number, to: number}} Block
 */

/** @param {Span[]} spans @returns {Block[]} */
export function blocksOf(spans) {
    const joined = spans.map(span => [...span]);
    if (
        joined.length > 1 &&
        joined[0][0] === 0 &&
        joined[joined.length - 1][1] === MINUTES_A_WEEK
    ) {
        joined[joined.length - 1][1] += Number(joined.shift()?.[1]);
    }
    /** @type {Map<string, Block>} */
    const blocks = new Map();
    for (const [from, to] of joined) {
        for (let start = from, end = from; start < to; start = end) {
            end = to - from <= DAY ? to : Math.min(to, start - (start % DAY) + DAY);
            const key = `${start % DAY} ${end % DAY}`;
            const block = blocks.get(key) ?? {days: [], from: start % DAY, to: end % DAY};
            block.days.push(Math.floor(start / DAY) % 7);
            blocks.set(key, block);
        }
    }
    return [...blocks.values()];
}

/** @param {Block[]} blocks @returns {Span[]} */
export function spansOf(blocks) {
    const minutes = minutesOf([]);
    for (const {days, from, to} of blocks) {
        for (const day of days) {
            const end = DAY * day + (to > from ? to : to + DAY);
            minutes.fill(1, DAY * day + from, end).fill(1, 0, Math.max(0, end - MINUTES_A_WEEK));
        }
    }
    return runs(minutes);
}

/** @param {Span[]} spans */
export function minutesOf(spans) {
    const minutes = new Uint8Array(MINUTES_A_WEEK);
    for (const [from, to] of spans) minutes.fill(1, from, to);
    return minutes;
}

/**
 * @param {Uint8Array} values
 * @returns {Span[]} The stretches of one value, other than zero.
 */
export function runs(values) {
    /** @type {Span[]} */
    const found = [];
    values.forEach((value, at) => {
        if (value === 0) return;
        if (value === values[at - 1]) {
            ++found[found.length - 1][1];
        } else {
            found.push([at, at + 1]);
        }
    });
    return found;
}
