// Boxes and weeks, in the forms in which the page draws them.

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
