// The sheets from which one more tap shares or pauses, and those that hand over a link.

import {openDialog, Review} from 'page/dialog.js';
import {button, h, labelled} from 'page/dom.js';
import {now, PRECISIONS, untilText} from 'page/household/words.js';
import {post} from 'page/server.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {import('page/dom.js').Child} Child
 */

/**
 * A dialog that has nothing to confirm.
 * @param {string} title
 * @param {...Child} body
 */
export function openSheet(title, ...body) {
    return openDialog(title, body, [], null, 'sheet');
}

/**
 * @param {string} title
 * @param {Child[]} lead
 * @param {(seconds: number) => unknown} choose
 * @param {[label: string, press: () => unknown]|null} unlimited
 */
function chooseDuration(title, lead, choose, unlimited) {
    /** @param {() => unknown} action */
    const closing = action => () => (dialog.close(), action());
    const end = h('input', {type: 'datetime-local', required: true});
    const untilThen = () => {
        const seconds = Math.floor(new Date(end.value).getTime() / 1000) - now();
        end.setCustomValidity(seconds > 0 ? '' : 'Choose a time that is still to come.');
        if (end.reportValidity()) closing(() => choose(seconds))();
    };
    /** @type {HTMLDialogElement} */
    const dialog = openSheet(
        title,
        ...lead,
        h(
            'div',
            'durations',
            [1, 3, 8].map(hours =>
                button(
                    hours === 1 ? '1 hour' : `${hours} hours`,
                    closing(() => choose(3600 * hours)),
                    'primary',
                ),
            ),
            unlimited && button(unlimited[0], closing(unlimited[1])),
        ),
        h('div', 'fields', labelled('Or until', end), button('Set', untilThen)),
    );
}

/**
 * @param {Session} session
 * @param {string|null} name Null shares by a link.
 */
export function openShareSheet(session, name) {
    /** @type {Precision} */
    let precision = 'location';
    /** @type {[Precision, string][]} */
    const options = [
        ['location', 'Exactly'],
        ['neighbourhood', 'Neighbourhood'],
        ['town', 'Town'],
    ];
    const choices = options.map(([value, label]) =>
        h(
            'label',
            'choice',
            h('input', {
                type: 'radio',
                name: 'precision',
                checked: value === precision,
                change: () => (precision = value),
            }),
            label,
        ),
    );
    /** @param {number} seconds */
    const share = seconds =>
        session.act(
            () => post('share', {with: name ?? undefined, seconds, precision}),
            ({id, until, link}) => {
                const shared = `your ${PRECISIONS[precision]} ${untilText(until)}`;
                if (link)
                    return offerLink(
                        'Send this link',
                        `It shares ${shared}, with anyone who has it.`,
                        link,
                    );
                const undo = () =>
                    session.act(
                        () => post('unshare', {id, undo: true}),
                        () => session.announce('Taken back.'),
                    );
                return session.announce(`You are sharing ${shared} with ${name}.`, undo);
            },
        );
    const always = () =>
        new Review(session).open(`Always share with ${name}?`, 'Share', () => ({
            fields: {
                effect: 'allow',
                subject: [name ?? ''],
                action: ['see'],
                target: session.policy.owner ? [session.policy.owner] : [],
                resource: [precision],
                purpose: [],
            },
        }));
    chooseDuration(
        name ? `Share with ${name}` : 'Share by a link',
        [
            h('p', 'quiet', 'Your deny rules still hold, and so does a pause.'),
            h('fieldset', 'choices', h('legend', '', 'How exactly'), choices),
        ],
        share,
        name ? ['Always', always] : null,
    );
}

/**
 * @param {Session} session
 * @param {number|null} seconds 0 resumes.
 */
export function pauseFor(session, seconds) {
    return session.act(
        () => post('pause', {seconds}),
        ({paused}) =>
            seconds === 0 &&
            session.announce(
                paused
                    ? 'A rule that is not yours to change still denies everything.'
                    : 'Sharing has resumed.',
            ),
    );
}

/** @param {Session} session */
export function openPauseSheet(session) {
    chooseDuration(
        'Pause sharing',
        [h('p', 'quiet', 'Nobody is told, and nobody will be shown where you were meanwhile.')],
        seconds => pauseFor(session, seconds),
        ['Until I resume', () => pauseFor(session, null)],
    );
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {string} link
 * @param {...Child} more
 */
export function offerLink(title, lead, link, ...more) {
    const text = h('input', {value: link, readonly: true, focus: () => text.select()});
    /** @type {HTMLButtonElement} */
    const copy = button('Copy', () =>
        navigator.clipboard.writeText(link).then(
            () => (copy.textContent = 'Copied'),
            () => text.focus(),
        ),
    );
    const pass =
        'share' in navigator &&
        button('Send', () => navigator.share({url: link}).catch(() => {}), 'primary');
    return openSheet(
        title,
        h('p', '', lead),
        h('div', 'fields', labelled('The link', text), copy, pass),
        ...more,
    );
}

/** @param {string[]} rows */
export function qrCode(rows) {
    const margin = 4;
    const side = rows.length + 2 * margin;
    const canvas = h('canvas', {
        class: 'code',
        width: side,
        height: side,
        role: 'img',
        'aria-label': 'QR code',
    });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    rows.forEach((row, y) =>
        [...row].forEach((cell, x) => cell === '1' && pen.fillRect(x + margin, y + margin, 1, 1)),
    );
    return canvas;
}
