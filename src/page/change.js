// What a change would do, in words: for suggestions, and for the owner's own edits.

import {abridged, capitalised, counted, h, warningList} from 'page/dom.js';
import {badge} from 'page/figures.js';

/**
 * The sentences before and after. If one rule becomes another, the words that differ are marked.
 * @param {Change} change
 */
export function comparison({before, after, remarks}) {
    const [was, is] = [before, after].map(rules => rules.map(rule => rule.sentence));
    /**
     * @param {string} label
     * @param {import('page/dom.js').Child[]} words
     */
    const row = (label, words) => [h('dt', '', label), h('dd', 'sentence', words)];
    let rows = [];
    if (was.length !== 1 || is.length !== 1) {
        rows = [
            ...was.flatMap(text => (is.includes(text) ? [] : row('Remove', [h('del', '', text)]))),
            ...is.flatMap(text => row(was.includes(text) ? 'Rule' : 'Add', [text])),
        ];
    } else if (was[0] === is[0]) {
        rows = row('Rule', is);
    } else {
        const [old, now] = [was, is].map(([sentence]) => sentence.split(/(?=[\s,.])/));
        rows = [
            ...row('Before', marked(old, now, 'del')),
            ...row('After', marked(now, old, 'ins')),
        ];
    }
    return h(
        'dl',
        'comparison',
        rows,
        remarks.length > 0 && h('dt', '', rows.length > 0 ? 'Detail' : 'Change'),
        remarks.length > 0 &&
            h(
                'dd',
                '',
                abridged(h('ul'), remarks, text => h('li', '', text), 6),
            ),
    );
}

/**
 * Marks the words between the start and the end that two sentences share.
 * @param {string[]} words
 * @param {string[]} others
 * @param {'del'|'ins'} tag
 */
function marked(words, others, tag) {
    const most = Math.min(words.length, others.length);
    let [start, end] = [0, 0];
    while (start < most && words[start] === others[start]) ++start;
    while (start + end < most && words.at(-1 - end) === others.at(-1 - end)) ++end;
    const middle = words.slice(start, words.length - end).join('');
    return [
        words.slice(0, start).join('') + (middle.startsWith(' ') ? ' ' : ''),
        middle && h(tag, '', middle.trimStart()),
        words.slice(words.length - end).join(''),
    ];
}

/**
 * @param {Change} change
 * @param {string[]} cautions
 */
export function warnings(change, cautions = []) {
    const {weakens, findings, strangers, leaks, night_hours, home_gains} = change;
    return warningList([
        ...weakens,
        ...cautions,
        ...findings.map(text => `${capitalised(text)}.`),
        change.after.some(rule => rule.ended) && 'Its last day has already passed.',
        strangers && 'It gives access to anyone at all, strangers included.',
        leaks.count > 0 && `It would allow ${counted(leaks.count, 'request')} that you denied.`,
        night_hours > 0 && `It opens ${counted(night_hours, 'hour')} a week at night.`,
        home_gains.length > 0 && `It shows the place where you sleep to ${someOf(home_gains)}.`,
    ]);
}

/** @param {string[]} names */
function someOf(names) {
    const few =
        names.length > 6 ? [...names.slice(0, 5), counted(names.length - 5, 'other')] : names;
    return new Intl.ListFormat('en-GB').format(few);
}

/**
 * Who gains and loses, in a line.
 * @param {Change} change
 */
export function gist({gains, losses, caveats, paused}) {
    /**
     * @param {string} label
     * @param {Person[]} all
     */
    const part = (label, all) =>
        all.length > 0
            ? `${label} access: ${someOf([...new Set(all.map(({name}) => name))])}.`
            : '';
    const text = [
        part('Gain', gains),
        part('Lose', losses),
        caveats.length > 0 ? 'Others may gain or lose too.' : '',
    ];
    const whole = text.join(' ').trim() || 'Nobody gains or loses access.';
    return h('p', 'quiet', paused ? `Once sharing resumes: ${whole}` : whole);
}

/**
 * Who gains and loses, and the past decisions that it fixes and breaks.
 * @param {Change} change
 */
export function consequences({gains, losses, caveats, paused, leaks, refusals, fixes}) {
    const exact = caveats.length === 0;
    return h(
        'div',
        'consequences',
        h(
            'div',
            '',
            h('h4', '', exact ? 'People' : 'At least these people'),
            paused && h('p', 'note', 'Sharing is paused. This is what happens when it resumes.'),
            people(gains, 'added'),
            people(losses, 'removed'),
            caveats.map(text => h('p', 'note', text)),
            exact &&
                gains.length + losses.length === 0 &&
                h('p', 'quiet', 'Nobody gains or loses access.'),
        ),
        leaks.count + refusals.count + fixes.count > 0 &&
            h(
                'div',
                '',
                h('h4', '', 'Your past decisions'),
                sample(leaks, `Allows ${counted(leaks.count, 'request')} that you denied`, true),
                sample(refusals, `Denies ${counted(refusals.count, 'request')} that you allowed`),
                sample(fixes, `Agrees with ${counted(fixes.count, 'more decision')}`),
                leaks.count + refusals.count === 0 && h('p', 'quiet', 'It goes against none.'),
            ),
    );
}

const FATES = {
    added: {sign: '+', can: 'Can now', bare: 'Gain access'},
    removed: {sign: '−', can: 'Can no longer', bare: 'Lose access'},
    kept: {sign: '✓', can: 'Can still', bare: 'Keep access'},
};

/**
 * People who gain, lose or keep the same things share a line.
 * @param {Person[]} all
 * @param {keyof FATES} fate
 */
export function people(all, fate) {
    const {sign, can, bare} = FATES[fate];
    /** @type {Map<string, Person[]>} */
    const groups = new Map();
    for (const person of all) {
        const key = JSON.stringify([person.what, person.access, person.rule]);
        groups.get(key)?.push(person) ?? groups.set(key, [person]);
    }
    /** @param {Person} person */
    const chip = ({name}) => h('li', `chip ${fate}`, h('b', '', sign), name);
    /** @param {Person[]} group */
    const line = group => {
        const [{what, access, rule}] = group;
        const joint = what?.includes(',') && access ? ', ' : ' ';
        return h(
            'li',
            'people',
            h('p', '', `${what === null ? bare : `${can} ${what}`}${joint}${access}`.trim()),
            abridged(h('ul', 'chips'), group, chip, 16),
            rule && h('p', 'quiet hint cause', `By the rule: ${rule}`),
        );
    };
    return all.length > 0 && abridged(h('ul', 'rows'), [...groups.values()], line, 12);
}

/**
 * @param {Sample} decisions
 * @param {string} heading
 */
function sample({count, first}, heading, open = false) {
    const rest = count - first.length;
    const rows = first.map(({effect, sentence}) =>
        h(
            'li',
            '',
            badge(effect, effect === 'allow' ? 'Allowed' : 'Denied'),
            h('span', '', sentence),
        ),
    );
    return (
        count > 0 &&
        h(
            'details',
            {class: 'sample', open},
            h('summary', '', heading),
            h(
                'ul',
                '',
                rows,
                rest > 0 && h('li', 'quiet', `and ${rest.toLocaleString('en')} more`),
            ),
        )
    );
}
