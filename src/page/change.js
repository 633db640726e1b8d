// What a change would do, in words: for suggestions, and for the owner's own edits.

import {abridged, counted, h} from 'page/dom.js';
import {badge} from 'page/figures.js';

/**
 * The sentences before and after. If one rule becomes another, the words that differ are marked.
 * @param {Change} change
 */
export function comparison({before, after, remarks}) {
    /**
     * @param {string} label
     * @param {import('page/dom.js').Child[]} words
     */
    const row = (label, words) => [h('dt', '', label), h('dd', 'sentence', words)];
    let rows = [];
    if (before.length !== 1 || after.length !== 1) {
        const [was, is] = [before, after].map(rules => rules.map(rule => rule.sentence));
        rows = [
            ...was.flatMap(text => (is.includes(text) ? [] : row('Remove', [h('del', '', text)]))),
            ...is.flatMap(text => row(was.includes(text) ? 'Rule' : 'Add', [text])),
        ];
    } else if (before[0].sentence === after[0].sentence) {
        rows = row('Rule', [after[0].sentence]);
    } else {
        const [was, is] = [before, after].map(([rule]) => rule.sentence.split(/(?=[\s,.])/));
        rows = [...row('Before', marked(was, is, 'del')), ...row('After', marked(is, was, 'ins'))];
    }
    return h(
        'dl',
        'comparison',
        rows,
        remarks.flatMap(text => row('Detail', [h('ins', '', text)])),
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

/** @param {Change} change */
export function warnings({leaks, night_hours, home_gains}) {
    const named =
        home_gains.length > 6
            ? [...home_gains.slice(0, 5), counted(home_gains.length - 5, 'other')]
            : home_gains;
    const texts = [
        leaks.count > 0 && `It would allow ${counted(leaks.count, 'request')} that you denied.`,
        night_hours > 0 && `It opens ${counted(night_hours, 'hour')} a week at night.`,
        named.length > 0 &&
            `It shows the place where you sleep to ${new Intl.ListFormat('en-GB').format(named)}.`,
    ];
    return (
        texts.some(Boolean) &&
        h(
            'ul',
            {class: 'warnings', 'aria-label': 'Warnings'},
            texts.map(text => text && h('li', '', text)),
        )
    );
}

/**
 * Who gains and loses, and the past decisions that it fixes and breaks.
 * @param {Change} change
 * @param {boolean} timed Whether hours a week mean anything in this policy.
 */
export function consequences({gains, losses, caveats, leaks, refusals, fixes}, timed) {
    const exact = caveats.length === 0;
    return h(
        'div',
        'consequences',
        h(
            'div',
            '',
            h('h4', '', exact ? 'People' : 'At least these people'),
            people(gains, 'added', '+', timed),
            people(losses, 'removed', '−', timed),
            caveats.map(text => h('p', 'note', text)),
            exact &&
                gains.length + losses.length === 0 &&
                h('p', 'quiet', 'Nobody gains or loses access.'),
        ),
        h(
            'div',
            '',
            h('h4', '', 'Past decisions'),
            sample(leaks, `Breaks ${counted(leaks.count, 'denial')}`, true),
            sample(refusals, `Breaks ${counted(refusals.count, 'approval')}`),
            sample(fixes, `Fixes ${counted(fixes.count, 'decision')}`),
            leaks.count + refusals.count === 0 && h('p', 'quiet', 'Breaks none.'),
        ),
    );
}

/**
 * People who gain or lose the same number of hours share a line.
 * @param {Person[]} all
 * @param {'added'|'removed'} style
 * @param {string} sign
 * @param {boolean} timed
 */
function people(all, style, sign, timed) {
    const verb = style === 'added' ? 'Gain' : 'Lose';
    /** @param {Person} person */
    const heading = ({hours}) =>
        timed ? `${verb} ${counted(hours, 'hour')} a week` : `${verb} access`;
    /** @param {Person} person */
    const chip = ({name}) => h('li', `chip ${style}`, h('b', '', sign), name);
    return [...new Set(all.map(heading))].map(text => {
        const group = all.filter(person => heading(person) === text);
        return h('div', 'people', h('p', '', text), abridged(h('ul', 'chips'), group, chip, 16));
    });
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
