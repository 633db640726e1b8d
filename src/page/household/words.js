// Times, distances and precisions, in words.

/** @type {Record<Precision|'place_name', string>} */
export const PRECISIONS = {
    location: 'exact position',
    neighbourhood: 'neighbourhood',
    town: 'town',
    place_name: "place's name",
};

export const now = () => Math.floor(Date.now() / 1000);

/** @param {number} time As in "5 minutes ago". */
export function ageText(time) {
    const seconds = now() - time;
    if (seconds < 60) return 'just now';
    const [unit, size] =
        seconds < 3600 ? ['minute', 60] : seconds < 172_800 ? ['hour', 3600] : ['day', 86_400];
    const count = Math.floor(seconds / size);
    return `${count} ${unit}${count === 1 ? '' : 's'} ago`;
}

/** @param {number} time As in "at 18:30", or "on Tue 4 Mar at 18:30". */
export function clockText(time) {
    const date = new Date(time * 1000);
    const clock = `at ${date.toLocaleTimeString('en-GB', {hour: '2-digit', minute: '2-digit'})}`;
    if (date.toDateString() === new Date().toDateString()) return clock;
    return `on ${date.toLocaleDateString('en-GB', {weekday: 'short', day: 'numeric', month: 'short'})} ${clock}`;
}

/** @param {number} time As in "until 18:30". */
export function untilText(time) {
    return clockText(time).replace(/^(at|on)/, 'until');
}

/** @param {number} metres */
export function lengthText(metres) {
    const round = (/** @type {number} */ number) =>
        number.toLocaleString('en', {maximumSignificantDigits: 2});
    return metres < 995 ? `${round(metres)} m` : `${round(metres / 1000)} km`;
}

const BEARINGS = [
    'north',
    'north-east',
    'east',
    'south-east',
    'south',
    'south-west',
    'west',
    'north-west',
];

/**
 * As in "2.3 km north-east of you". It claims no more than the accuracy bears.
 * @param {Position} own
 * @param {Position} other
 * @param {number} accuracy
 */
export function offsetText(own, other, accuracy) {
    const metres = L.latLng(own).distanceTo(other);
    if (metres <= Math.max(accuracy, 50))
        return accuracy > 200 ? 'which you are in or near' : 'near you';
    const east = (((other[1] - own[1] + 540) % 360) - 180) * Math.cos((own[0] * Math.PI) / 180);
    const eighths = Math.round((Math.atan2(east, other[0] - own[0]) * 4) / Math.PI);
    return `${lengthText(metres)} ${BEARINGS.at(eighths)} of you`;
}
