// A person's phone, notices, devices and data.

import {openDialog} from 'page/dialog.js';
import {button, counted, h, heading, labelled} from 'page/dom.js';
import {offerLink, openSheet, qrCode} from 'page/household/sheets.js';
import {ageText} from 'page/household/words.js';
import {get, messageOf, post} from 'page/server.js';
import {historyCard, profileCard} from 'page/start.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {import('page/dom.js').Child} Child
 * @typedef {<Result>(action: () => Promise<Result>, tell: (result: Result) => void) => unknown} Act
 */

/** @type {(Event&{prompt?: () => void})|null} A browser's offer to install the page. */
let installer = null;
addEventListener('beforeinstallprompt', event => (installer = event));

export function deviceName() {
    const kind =
        navigator.userAgent.match(/iPhone|iPad|Android/) ??
        navigator.userAgent.match(/Windows|Mac|Linux/);
    return kind ? `A browser on ${kind[0]}` : 'A browser';
}

/**
 * @param {string} title
 * @param {...(Child|Child[])} content
 */
const card = (title, ...content) => h('section', 'card', h('h2', '', title), ...content);

/** @param {Session} session */
export async function accountView(session) {
    const [account, sharing] = await Promise.all([get('account'), get('sharing')]);
    return [
        heading(
            'You',
            "Your positions are kept on this household's server, where whoever runs it can read them.",
        ),
        phoneCard(session, sharing),
        noticesCard(account),
        devicesCard(account, session.act.bind(session)),
        dataCard(session, account, sharing),
        ...(session.trouble ? [] : [profileCard(session), historyCard(session)]),
        card(
            'Leave',
            h(
                'div',
                'actions',
                button('Delete my account', () => confirmLeaving(account)),
            ),
        ),
    ];
}

/** @param {Account} account Of someone with no workspace. */
export function visitorCards(account) {
    /** @type {Act} */
    const act = (action, tell) =>
        action().then(tell, error => openSheet('Not just now', messageOf(error)));
    return [noticesCard(account), devicesCard(account, act, () => location.reload())];
}

/** @param {Session} session */
export function setUpApp(session) {
    return session.act(
        () => post('apps', {label: 'OwnTracks'}),
        ({link, code, url, user, secret}) =>
            openSheet(
                'Set up OwnTracks',
                h('p', '', 'Install OwnTracks from your app store, and then:'),
                h('a', {class: 'button primary', href: link}, 'Open in OwnTracks'),
                h(
                    'p',
                    'quiet',
                    'Or scan this with the phone. It lets an app post as you, so show it to nobody.',
                ),
                qrCode(code),
                h(
                    'details',
                    '',
                    h('summary', '', 'Or type the settings'),
                    h(
                        'div',
                        'rows',
                        Object.entries({
                            Mode: 'HTTP',
                            URL: url,
                            'User name': user,
                            Password: secret,
                        }).map(([name, value]) =>
                            labelled(name, h('input', {value, readonly: true})),
                        ),
                    ),
                ),
            ),
    );
}

/**
 * @param {Session} session
 * @param {Sharing} sharing
 */
function phoneCard(session, {trackers}) {
    const followed = trackers.find(each => each.followed);
    const change = () =>
        session.act(
            () => post('settings', {follow: follow.value || null}),
            () => session.announce('Saved.'),
        );
    /** @type {HTMLSelectElement} */
    const follow = h(
        'select',
        {change},
        h(
            'option',
            {value: ''},
            `Whichever moved last${followed && !followed.chosen ? ` (${followed.name})` : ''}`,
        ),
        trackers.map(({name, chosen}) => h('option', {value: name, selected: chosen === 1}, name)),
    );
    return card(
        'Your phone',
        h(
            'div',
            'actions',
            button('Set up OwnTracks', () => setUpApp(session)),
            installer && button('Add to the home screen', () => installer?.prompt?.()),
        ),
        !installer &&
            !matchMedia('(display-mode: standalone)').matches &&
            h(
                'p',
                'quiet',
                'To keep this page at hand, choose “Add to Home Screen” in your browser’s menu.',
            ),
        trackers.length > 1 && labelled('The device that says where you are', follow),
    );
}

/** @param {Account} account */
function noticesCard({notices}) {
    return (
        notices &&
        card(
            'Notices',
            h(
                'p',
                'quiet',
                'To hear of questions and answers, subscribe to this topic in the ntfy app, and keep it to yourself. A notice never holds a position.',
            ),
            h(
                'div',
                'fields',
                labelled('Server', h('input', {value: notices.server, readonly: true})),
                labelled('Topic', h('input', {value: notices.topic, readonly: true})),
                h(
                    'a',
                    {
                        class: 'button',
                        href: `${notices.server}/${notices.topic}`,
                        target: '_blank',
                        rel: 'noreferrer',
                    },
                    'Open it',
                ),
            ),
        )
    );
}

/**
 * @param {Account} account
 * @param {Act} act
 * @param {() => void} signedOut
 */
function devicesCard({devices}, act, signedOut = () => {}) {
    const invite = () =>
        act(
            () => post('invitations', {}),
            ({link, code}) =>
                offerLink(
                    'Sign in another device',
                    'This signs in as you, once, within a week.',
                    link,
                    qrCode(code),
                ),
        );
    return card(
        'Signed in',
        h(
            'ul',
            'listing',
            devices.map(({id, label, made, seen, current}) =>
                h(
                    'li',
                    '',
                    h(
                        'div',
                        '',
                        h('p', '', label, current && ' (this one)'),
                        h(
                            'p',
                            'quiet hint',
                            `Added ${ageText(made)}; used ${seen > Date.now() / 1000 - 3600 ? 'within the hour' : ageText(seen)}.`,
                        ),
                    ),
                    button(
                        'Sign out',
                        () => act(() => post('signout', {id}), signedOut),
                        '',
                        `Sign out ${label}`,
                    ),
                ),
            ),
        ),
        h('div', 'actions', button('Sign in another device', invite)),
    );
}

/**
 * @param {Session} session
 * @param {Account} account
 * @param {Sharing} sharing
 */
function dataCard(session, {forwarded}, {keep_days: kept}) {
    const change = () => {
        const days = Number(keep.value) || null;
        const save = () =>
            session.act(
                () => post('settings', {keep_days: days}),
                () => session.announce('Saved.'),
            );
        if (!days) return save();
        keep.value = String(kept ?? '');
        /** @type {HTMLDialogElement} */
        const dialog = openDialog(
            `Keep positions for ${counted(days, 'day')}?`,
            [
                h(
                    'p',
                    '',
                    'Older ones are deleted now, for good, with the activity of those days, and what was recorded of your shares, pauses and answers to people. Your rules stay, as do the examples that you gave and their places.',
                ),
            ],
            [],
            button('Delete older positions', () => (dialog.close(), save()), 'primary'),
        );
        return dialog;
    };
    /** @type {HTMLSelectElement} */
    const keep = h(
        'select',
        {change},
        [...new Set([null, 1, 7, 30, 90, 365, kept])].map(days =>
            h(
                'option',
                {value: days ?? '', selected: days === kept},
                days ? `For ${counted(days, 'day')}` : 'Until I delete them',
            ),
        ),
    );
    return card(
        'Your data',
        forwarded &&
            h(
                'p',
                'note',
                `All that your phone posts is also passed on to ${forwarded}, even during a pause.`,
            ),
        h(
            'div',
            'fields',
            labelled('Keep my positions', keep),
            h('a', {class: 'button', href: '/download', download: true}, 'Download everything'),
        ),
    );
}

/** @param {Account} account */
function confirmLeaving({name}) {
    const typed = h('input', {autocomplete: 'off', autocapitalize: 'none'});
    const trouble = h('p', {role: 'alert'});
    const leave = () =>
        post('leave', {name: typed.value.trim()}).then(
            () => location.replace('/'),
            error => (trouble.textContent = messageOf(error)),
        );
    openDialog(
        'Delete your account?',
        [
            h(
                'p',
                '',
                "Your login, positions, rules and decisions are deleted for good, and you are taken out of the others' pages. Backups that were made before still hold them.",
            ),
            labelled(`Type ${name} to confirm`, typed),
        ],
        [trouble],
        button('Delete everything', leave, 'primary'),
    );
}
