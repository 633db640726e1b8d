// Turns a request with the columns of a decision file into the one that policy.cedar expects.
//
//     const translate = translator(JSON.parse(readFileSync("entities.json", "utf8")));
//     isAuthorized({ ...translate({ subject: "ann", action: "read" }), policies });

/** @typedef {{type: string, id: string}} Uid */
/** @typedef {{uid: Uid, attrs: Record<string, any>, parents: Uid[]}} Entity */
/** @typedef {Record<string, string | number | null | undefined>} Row */

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?:(Z)|([+-]\d\d):?(\d\d)?)?$/;

/** @param {Row[string]} value */
const text = value => String(value ?? '').normalize('NFC');

/** @param {Uid} uid */
const keyOf = ({type, id}) => `${type}:${id}`;

/**
 * @param {Row[string]} value
 * @param {number} most
 */
function nanodegrees(value, most) {
    const degrees = text(value).trim() === '' ? NaN : Number(value);
    if (!(Math.abs(degrees) <= most)) throw new RangeError(`not a position: ${value}`);
    return Math.round(degrees * 1e9);
}

/** @param {string} timeZone */
function weekClock(timeZone) {
    const format = new Intl.DateTimeFormat('en-US', {
        timeZone,
        weekday: 'short',
        hour: 'numeric',
        minute: 'numeric',
        hourCycle: 'h23',
    });
    return (/** @type {number} */ instant) => {
        const shown = Object.fromEntries(format.formatToParts(instant).map(p => [p.type, p.value]));
        return DAYS.indexOf(shown.weekday) * 1440 + Number(shown.hour) * 60 + Number(shown.minute);
    };
}

/**
 * The function that it gives throws a RangeError for a time or position that cannot be read. Its
 * result has only the entities that the request needs.
 * @param {Entity[]} entities The contents of entities.json.
 */
export function translator(entities) {
    const byUid = new Map(entities.map(entity => [keyOf(entity.uid), entity]));
    const settings = entities.find(entity => entity.uid.type === 'Export');
    if (!settings) throw new TypeError('these entities were not exported by tacit');
    const {zone, offset} = settings.attrs;
    const [policyClock, plainClock] = [zone, 'UTC'].map(weekClock);

    /** A time with no offset is already on the policy's clock. @param {string} time */
    function weekMinute(time) {
        const [, day, clock, utc, hours, minutes = '00'] = TIME.exec(time) ?? [];
        const instant = Date.parse(`${day}T${clock}${hours ? `${hours}:${minutes}` : 'Z'}`);
        if (Number.isNaN(instant)) throw new RangeError(`not a time: ${time}`);
        return utc || hours ? policyClock(instant + offset * 1000) : plainClock(instant);
    }

    /** @param {Uid[]} uids */
    function withAncestors(uids) {
        const found = new Set(uids.flatMap(uid => byUid.get(keyOf(uid)) ?? []));
        for (const {parents} of found) {
            for (const entity of parents.flatMap(uid => byUid.get(keyOf(uid)) ?? []))
                found.add(entity);
        }
        return [...found];
    }

    return (/** @type {Row} */ row) => {
        const [principal, target, resource, purpose] = [
            'subject',
            'target',
            'resource',
            'purpose',
        ].map(field => ({type: 'Name', id: text(row[field])}));
        const action = {type: 'Action', id: text(row.action)};
        /** @type {Record<string, number | {__entity: Uid}>} */
        const context = {target: {__entity: target}, purpose: {__entity: purpose}};
        if (text(row.time)) context.minute = weekMinute(text(row.time));
        if (text(row.lat) || text(row.lon)) {
            context.lat = nanodegrees(row.lat, 90);
            context.lon = nanodegrees(row.lon, 180);
        }
        const needed = withAncestors([settings.uid, principal, action, target, resource, purpose]);
        return {principal, action, resource, context, entities: needed};
    };
}
