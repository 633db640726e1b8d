// Where a household's page starts: with a guest, someone who has yet to sign in, or an account.

import {button, emptiness, fill, form, h, heading, labelled, part} from 'page/dom.js';
import {deviceName, visitorCards} from 'page/household/account.js';
import {everyWhileShown, PeopleMap, sightLine} from 'page/household/sights.js';
import {clockText} from 'page/household/words.js';
import {get, messageOf, post, Refusal, send} from 'page/server.js';

const main = part('main');

function showGuest() {
    const map = new PeopleMap();
    const top = h('div', 'rows');
    /** @returns {Promise<unknown>} */
    const look = () =>
        send(location.pathname.slice(1), {}).then(
            (/** @type {Whereabouts&{until: number}} */ shown) => {
                fill(
                    top,
                    heading(shown.name, `This link ends ${clockText(shown.until)}.`),
                    shown.tst ? sightLine(shown) : h('p', '', 'No position is shared just now.'),
                );
                map.show([shown]);
            },
            error =>
                error instanceof Refusal && error.status === 404
                    ? fill(main, heading('This link has ended', 'Ask for a new one.'))
                    : top.childElementCount > 0 ||
                      fill(top, heading('Not just now', messageOf(error))),
        );
    fill(main, top, map.element);
    everyWhileShown(top, () => 15, look);
    return look();
}

/** @param {Account|null} account Whoever is signed in already. */
function showSignIn(account) {
    const invited = location.pathname === '/invite' ? location.hash.slice(1) : '';
    const secret = h('input', {required: true, autocomplete: 'off', autocapitalize: 'none'});
    const trouble = h('div', {role: 'alert'});
    /** @param {string} text An invitation's link, or a secret. */
    const signIn = text =>
        post('signin', {secret: text.trim().replace(/.*#/, ''), label: deviceName()}).then(
            () => location.replace('/'),
            error => fill(trouble, h('p', 'error', messageOf(error))),
        );
    fill(
        main,
        heading('Welcome', 'Share where you are with the people you choose, and see who looked.'),
        h(
            'section',
            'card',
            invited
                ? [
                      h(
                          'p',
                          '',
                          'This invitation signs in one device, once. Nothing is shared until you say so.',
                      ),
                      button('Sign in on this device', () => signIn(invited), 'primary'),
                  ]
                : [
                      h(
                          'p',
                          '',
                          'Ask for an invitation, or make one under You on a device that is signed in.',
                      ),
                      form(
                          () => signIn(secret.value),
                          h(
                              'div',
                              'fields',
                              labelled('Your invitation', secret),
                              h('button', 'primary', 'Sign in'),
                          ),
                      ),
                  ],
            trouble,
            account && h('a', {href: '/'}, `Go on as ${account.name}`),
        ),
    );
}

/** @param {Account} account Of someone with no workspace, who can only ask and look. */
function showVisitor(account) {
    const map = new PeopleMap();
    const list = h('ul', 'listing');
    const said = h('p', {role: 'status'});
    const owner = h('input', {required: true, autocapitalize: 'none'});
    const purpose = h('input', {maxlength: 100, autocapitalize: 'none'});
    /** @type {Whereabouts[]} */
    let told = [];
    const look = async () => {
        const shared = await get('map');
        const sights = [
            ...shared,
            ...told.filter(each => shared.every(({name}) => name !== each.name)),
        ];
        map.show(sights);
        fill(
            list,
            sights.map(each => h('li', '', h('div', '', h('h2', '', each.name), sightLine(each)))),
        );
    };
    const ask = async () => {
        const name = owner.value.trim();
        try {
            const {tst, ...sight} = await post('locate', {
                owner: name,
                purpose: purpose.value,
                exact: false,
            });
            told = tst ? [{name, tst, ...sight}] : [];
            said.textContent = tst ? '' : `If ${name} says yes, you will see it here.`;
            await look();
        } catch (error) {
            said.textContent = messageOf(error);
        }
    };
    fill(
        main,
        heading('Map', `You are signed in as ${account.name}.`),
        h(
            'section',
            'card',
            form(
                ask,
                h(
                    'div',
                    'fields',
                    labelled('Where is', owner),
                    labelled('What for', purpose),
                    h('button', 'primary', 'Ask'),
                ),
            ),
            said,
            list,
        ),
        map.element,
        visitorCards(account),
    );
    everyWhileShown(list, () => 5, look);
    return look();
}

async function start() {
    if (location.pathname.startsWith('/guest/')) return showGuest();
    const account = await get('account').catch(error => {
        if (error instanceof Refusal && error.status === 401) return null;
        throw error;
    });
    if (!account || location.pathname === '/invite') return showSignIn(account);
    return account.owner ? import('page/main.js') : showVisitor(account);
}

start().catch(error =>
    fill(
        main,
        emptiness('Not just now', messageOf(error)),
        button('Try again', () => location.reload()),
    ),
);
