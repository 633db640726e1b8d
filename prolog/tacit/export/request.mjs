// Turns a request with the columns of a decision file, and `attributes`, into the one that policy.cedar expects.
//
//     const translate = translator(JSON.parse(readFileSync("entities.json", "utf8")));
//     isAuthorized({ ...translate({ subject: "ann", action: "read" }), policies });

/** @typedef {{type: string, id: string}} Uid */
/** @typedef {{uid: Uid, attrs: Record<string, any>, parents: Uid[]}} Entity */
/** @typedef {string | number | boolean | null | undefined} Value */
/** @typedef {Record<string, Value> & {attributes?: Record<string, Value>}} Row */

const DAY = 86400e3;
const TIME =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d?):([0-5]\d)(?::([0-5]\d|60)(?:[.,]\d+)?)? ?(?:(Z)|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?$/i;
const WHOLE = /^(0|-?[1-9]\d*)$/;
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+([eE][+-]?\d+)?|[eE][+-]\d+)$/;
const PLAIN_DECIMAL = /^(?=.{0,16}$)-?(0\.0|0\.0{0,3}[1-9](\d*[1-9])?|[1-9]\d*\.(0|\d*[1-9]))$/;
const IPV4 = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;
const MAY_LEAD_ELSEWHERE = /^$|\.\.|\\|%2e|%2f|%5c|%252/i;
const NO_VALUE = ['NULL', 'null', '\\N', 'N/A', 'n/a', '#N/A', 'NaN', '-'];

/** @param {unknown} value */
function text(value) {
    const isName = ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
    if (!isName && value != null) throw new TypeError(`not a name: ${JSON.stringify(value)}`);
    return String(value ?? '').normalize('NFC');
}

/** @param {Value} value */
function attributeText(value) {
    const written = text(value);
    if (NO_VALUE.includes(written)) return '';
    if (/^(TRUE|True|FALSE|False)$/.test(written)) return written.toLowerCase();
    return DECIMAL.test(written) ? String(Number(written)) : written;
}

/** @param {string} id */
const entityNamed = id => ({__entity: {type: 'Name', id}});

/** @param {Uid} uid */
const keyOf = ({type, id}) => `${type}:${id}`;

/**
 * @param {Value} value
 * @param {number} most
 */
function nanodegrees(value, most) {
    const degrees = text(value).trim() === '' ? NaN : Number(value);
    if (!(Math.abs(degrees) <= most)) throw new RangeError(`not a position: ${value}`);
    return Math.round(degrees * 1e9);
}

/**
 * What a zone's clocks show at an instant, as if that were a time in UTC.
 * @param {string} timeZone
 * @param {number} offset Further seconds.
 */
function wallClock(timeZone, offset) {
    const format = new Intl.DateTimeFormat('en-US', {timeZone, timeZoneName: 'longOffset'});
    return (/** @type {number} */ instant) => {
        const [, sign = '+', ...parts] =
            /([+-])(\d+):(\d+):?(\d*)$/.exec(format.format(instant)) ?? [];
        return instant + offset * 1000 + Number(`${sign}1`) * duration(...parts);
    };
}

/** @param {(string | undefined)[]} parts Hours, minutes and seconds. */
function duration(...parts) {
    const [hours, minutes, seconds] = [0, 1, 2].map(index => Number(parts[index] ?? 0));
    return ((hours * 60 + minutes) * 60 + seconds) * 1000;
}

/**
 * A leap second runs into the next minute. A time with no offset is already on the policy's clocks.
 * @param {string} time
 * @param {(instant: number) => number} shownAt
 */
function localTime(time, shownAt) {
    const [, day, hour, minute, second, utc, sign, ...offset] = TIME.exec(time) ?? [];
    const midnight = new Date(`${day}T00:00Z`);
    const sinceMidnight = duration(hour, minute, second);
    if (!day || !midnight.toJSON()?.startsWith(day) || sinceMidnight > DAY) {
        throw new RangeError(`not a time: ${time}`);
    }
    const shown = midnight.getTime() + sinceMidnight;
    if (utc || sign) return shownAt(shown - (sign === '-' ? -1 : 1) * duration(...offset));
    const leads = new Set([shown - DAY, shown + DAY].map(near => shownAt(near) - near));
    if ([...leads].filter(lead => shownAt(shown - lead) === shown).length === 1) return shown;
    throw new RangeError(`the clocks skip ${time}, or show it twice; add its offset`);
}

/**
 * @param {string} name
 * @param {RegExp} decimal
 * @param {number} places
 */
function bounds(name, decimal, places) {
    const isWhole = WHOLE.test(name) && BigInt.asIntN(64, BigInt(name)) === BigInt(name);
    if (!isWhole && !decimal.test(name)) return {};
    const [digits, exponent = 0] = name.split(/e/i);
    const shifted = Math.max(
        -1e15,
        Math.min(1e15, Number(`${digits}e${Number(exponent) + places}`)),
    );
    return {floor: Math.floor(shifted), ceiling: Math.ceil(shifted)};
}

/** Cedar reads no IPv4 address within an IPv6 one. @param {string} name */
function address(name) {
    const ip = (/** @type {string} */ arg) => ({ip: {__extn: {fn: 'ip', arg}}});
    if (IPV4.test(name)) return ip(name);
    if (!/^[\da-f:.]+$/i.test(name) || !URL.canParse(`http://[${name}]`)) return {};
    const groups = new URL(`http://[${name}]`).hostname.slice(1, -1);
    const mapped = /^::ffff:(\w+):(\w+)$/.exec(groups)?.slice(1);
    const words = mapped?.map(group => parseInt(group, 16));
    return ip(words?.flatMap(word => [word >> 8, word & 255]).join('.') ?? groups);
}

/**
 * @param {string} name
 * @param {[string, RegExp][]} patterns
 */
function matches(name, patterns) {
    if (MAY_LEAD_ELSEWHERE.test(name) || new TextEncoder().encode(name).length > 8192) return {};
    const found = patterns.flatMap(([pattern, expression]) => {
        const holes = expression.exec(name)?.slice(1);
        const filled = holes?.map((id, index) => ({
            pattern,
            hole: index + 1,
            name: entityNamed(id),
        }));
        return filled ? [pattern, ...filled] : [];
    });
    return {matches: found};
}

/**
 * The function that it gives throws a RangeError for a time or position that cannot be read, and
 * a TypeError for what is not a name. Its result has only the entities that the request needs.
 * @param {Entity[]} entities The contents of entities.json.
 */
export function translator(entities) {
    const byUid = new Map(entities.map(entity => [keyOf(entity.uid), entity]));
    const settings = entities.find(entity => entity.uid.type === 'Export');
    if (!settings) throw new TypeError('these entities were not exported by tacit');
    const {zone, offset, fields, attributes} = settings.attrs;
    const shownAt = wallClock(zone, offset);
    /** @type {[string, RegExp][]} */
    const patterns = Object.entries(settings.attrs.patterns).map(([pattern, source]) => [
        pattern,
        new RegExp(source, 'u'),
    ]);

    /**
     * @param {Record<string, {places: number}>} wanted
     * @param {(key: string) => string} nameOf
     * @param {RegExp} decimal
     */
    function records(wanted, nameOf, decimal) {
        const entries = Object.entries(wanted).map(([key, {places}]) => {
            const name = nameOf(key);
            const readings = {
                ...bounds(name, decimal, places),
                ...address(name),
                ...matches(name, patterns),
            };
            return [key, {name: entityNamed(name), ...readings}];
        });
        return Object.fromEntries(entries);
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
        if (typeof row !== 'object' || !row || Array.isArray(row)) {
            throw new TypeError('a request is an object');
        }
        const carried = new Map(Object.entries(row.attributes ?? {}));
        const [principal, target, resource, purpose] = [
            'subject',
            'target',
            'resource',
            'purpose',
        ].map(field => ({type: 'Name', id: text(row[field])}));
        const action = {type: 'Action', id: text(row.action)};
        /** @type {Record<string, any>} */
        const context = {
            target: {__entity: target},
            purpose: {__entity: purpose},
            fields: records(fields, key => text(row[key]), PLAIN_DECIMAL),
            attributes: records(attributes, key => attributeText(carried.get(key)), DECIMAL),
        };
        if (text(row.time)) {
            const local = new Date(localTime(text(row.time), shownAt));
            const [day, hour] = [(local.getUTCDay() + 6) % 7, local.getUTCHours()];
            context.minute = (day * 24 + hour) * 60 + local.getUTCMinutes();
            context.date =
                local.getUTCFullYear() * 1e4 + (local.getUTCMonth() + 1) * 100 + local.getUTCDate();
        }
        if (text(row.lat) || text(row.lon)) {
            context.lat = nanodegrees(row.lat, 90);
            context.lon = nanodegrees(row.lon, 180);
        }
        const values = Object.values(context.attributes).map(({name}) => name.__entity);
        const needed = withAncestors([
            settings.uid,
            principal,
            action,
            target,
            resource,
            purpose,
            ...values,
        ]);
        return {principal, action, resource, context, entities: needed};
    };
}
