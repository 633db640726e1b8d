// The first view on a phone: where the others are, and what they are shown of the owner.

import {waitingList} from 'page/activity.js';
import {button, fill, form, h, heading, labelled, suggesting} from 'page/dom.js';
import {setUpApp} from 'page/household/account.js';
import {openPauseSheet, openShareSheet, pauseFor} from 'page/household/sheets.js';
import {everyWhileShown, PeopleMap, sightLine} from 'page/household/sights.js';
import {ageText, now, PRECISIONS, untilText} from 'page/household/words.js';
import {get, post} from 'page/server.js';
import {browserZone} from 'page/zones.js';

/** @typedef {import('page/session.js').Session} Session */

/** In a larger household, only those who share or are shared with are listed. */
const MOST_LISTED = 12;

/** @type {Map<string, number>} When each person was asked where they are. */
const asked = new Map();
/** @type {Map<string, Whereabouts>} A "once" is used up by being told, so it is kept here. */
const answered = new Map();

/** @param {Session} session */
export async function homeView(session) {
    const policy = session.trouble ? null : session.policy;
    if (policy?.rules.length === 0 && policy.zone_source !== 'policy') {
        await post('edit', {profile: {zone: browserZone()}, version: policy.version});
        session.refresh();
    }
    const account = await get('account');
    const map = new PeopleMap(policy?.places);
    const [top, state, people] = [h('div', ''), h('div', 'rows'), h('ul', 'listing')];
    const offer = h('div', 'rows');
    let shown = '';
    async function look() {
        const [shared, sharing] = await Promise.all([get('map'), get('sharing')]);
        const sights = new Map(shared.map(sight => [sight.name, sight]));
        for (const [name, sight] of answered) {
            if (sights.get(name)?.precision !== 'location') sights.set(name, sight);
        }
        for (const [name, {precision}] of sights) if (precision === 'location') asked.delete(name);
        // Nothing is drawn again under a finger unless it has changed.
        const seen = JSON.stringify([[...sights], sharing, [...asked], Math.floor(now() / 60)]);
        if (seen === shown) return;
        shown = seen;
        map.show([...sights.values(), ...sharing.fixes.map(fix => ({...fix, name: ''}))]);
        fill(top, homeHeading(session, account, sharing));
        fill(state, stateNotes(session, sharing));
        fill(
            people,
            listed(account, sights, sharing).map(person =>
                personRow(session, person, sights.get(person.name), sharing, look),
            ),
            linkRows(session, sharing),
        );
    }
    await look();
    everyWhileShown(
        people,
        () => ([...asked.values()].some(time => now() - time < 600) ? 3 : 15),
        look,
    );
    if (policy && policy.recorded.decisions > 0) offerRule(session, offer);
    return [
        top,
        waitingList(session, session.waiting),
        state,
        offer,
        map.element,
        h(
            'section',
            {class: 'card', 'aria-label': 'People'},
            people,
            othersForm(session, account, look),
        ),
    ];
}

/**
 * @param {Session} session
 * @param {Account} account
 * @param {Sharing} sharing
 */
function homeHeading(session, {name}, {loads, paused, fixes: [fix]}) {
    return heading(
        'Map',
        `You are ${name}.${fix ? ` Your phone last reported ${ageText(fix.tst)}.` : ''}`,
        loads && !paused && button('Pause', () => openPauseSheet(session)),
        loads && button('Share by a link', () => openShareSheet(session, null)),
    );
}

/**
 * @param {Session} session
 * @param {Sharing} sharing
 */
function stateNotes(session, {loads, paused, until, fixes}) {
    return [
        !loads &&
            h(
                'p',
                'error',
                'Your policy does not load, so nothing is being shared. ',
                h('a', {href: '#policy'}, 'Mend it'),
            ),
        paused &&
            h(
                'div',
                'warnings pause',
                h(
                    'span',
                    '',
                    `Sharing is paused ${until ? untilText(until) : 'until you resume'}.`,
                ),
                button('Resume', () => pauseFor(session, 0)),
            ),
        fixes.length === 0 &&
            h(
                'section',
                'card',
                h('h2', '', 'Connect your phone'),
                h(
                    'p',
                    'quiet',
                    'The free OwnTracks app tells this server where you are. Nobody is shown that until you say so.',
                ),
                button('Set up OwnTracks', () => setUpApp(session), 'primary'),
            ),
    ];
}

/**
 * @param {Session} session
 * @param {HTMLElement} offer
 */
async function offerRule(session, offer) {
    const [best] = (await session.offers.catch(() => null))?.suggestions ?? [];
    const [rule] = best?.after ?? [];
    if (!rule || rule.dates.length > 0 || best.evidence.decisions < 2) return;
    fill(
        offer,
        h(
            'p',
            'note',
            `From what you have done, tacit suggests: ${rule.sentence} `,
            h('a', {href: '#suggestions'}, 'Look at it'),
        ),
    );
}

/**
 * @param {Account} account
 * @param {Map<string, Whereabouts>} sights
 * @param {Sharing} sharing
 */
function listed({people}, sights, {shares, allowed, seen}) {
    const lately = seen.filter(({time}) => now() - time < 7 * 86_400);
    const known = new Set([
        ...sights.keys(),
        ...asked.keys(),
        ...shares.map(share => share.with),
        ...allowed.map(({to}) => to),
        ...lately.map(({by}) => by),
    ]);
    const isSmall = people.filter(({owner}) => owner).length <= MOST_LISTED;
    return people
        .filter(({name, owner}) => known.has(name) || (isSmall && owner))
        .sort((a, b) => Number(sights.has(b.name)) - Number(sights.has(a.name)));
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {() => Promise<void>} look
 */
async function ask(session, name, look) {
    try {
        const {tst, ...sight} = await post('locate', {owner: name, exact: true});
        answered.delete(name);
        if (tst) answered.set(name, {name, tst, ...sight});
        else asked.set(name, now());
        await look();
    } catch (error) {
        session.complain(error);
    }
}

/**
 * @param {Session} session
 * @param {Account['people'][0]} person
 * @param {Sight|undefined} sight
 * @param {Sharing} sharing
 * @param {() => Promise<void>} look
 */
function personRow(session, {name, owner}, sight, sharing, look) {
    const {loads, shares, allowed, seen, fixes} = sharing;
    const rule = allowed.find(({to}) => to === name);
    const share = shares.find(each => each.with === name);
    const last = seen.find(({by}) => by === name);
    const places = session.trouble ? [] : session.policy.places;
    const since = asked.get(name);
    return h(
        'li',
        {'aria-label': name},
        h(
            'div',
            '',
            h('h2', '', name),
            sight
                ? sightLine(sight, fixes[0], places)
                : owner && !since && h('p', 'quiet', 'No position is shared with you just now.'),
            since !== undefined &&
                h('p', 'quiet', `You asked ${ageText(since)}. If they say yes, it will show here.`),
            rule &&
                h(
                    'p',
                    'hint',
                    `Your rules show them your ${PRECISIONS[rule.precision]} here and now.`,
                ),
            share && shareLine(share, sharing),
            last &&
                h(
                    'p',
                    'quiet hint',
                    `Was last shown your ${PRECISIONS[last.precision]} ${lookText(last.time)}.`,
                ),
        ),
        h(
            'div',
            'actions',
            owner &&
                (sight?.precision !== 'location' ||
                    now() - sight.tst > 900 ||
                    answered.has(name)) &&
                button('Ask', () => ask(session, name, look), '', `Ask where ${name} is`),
            share
                ? endButton(session, share.id, `End the share with ${name}`)
                : loads &&
                      button(
                          'Share',
                          () => openShareSheet(session, name),
                          '',
                          `Share with ${name}`,
                      ),
        ),
    );
}

/**
 * @param {Session} session
 * @param {Sharing} sharing
 */
function linkRows(session, sharing) {
    const {shares, seen} = sharing;
    const last = seen.find(({by}) => by === 'guest/link');
    return shares
        .filter(share => share.with === null)
        .map(share =>
            h(
                'li',
                '',
                h(
                    'div',
                    '',
                    h('h2', '', 'A link'),
                    shareLine(share, sharing),
                    last &&
                        h(
                            'p',
                            'quiet hint',
                            `A link of yours was last used ${lookText(last.time)}.`,
                        ),
                ),
                endButton(session, share.id, 'End the link'),
            ),
        );
}

/**
 * @param {Session} session
 * @param {number} id
 * @param {string} name
 */
function endButton(session, id, name) {
    const end = () =>
        session.act(
            () => post('unshare', {id}),
            () => session.announce('It has ended. Your rules hold as before.'),
        );
    return button('End', end, '', name);
}

/**
 * @param {Session} session
 * @param {Account} account
 * @param {() => Promise<void>} look
 */
function othersForm(session, {people}, look) {
    if (people.length === 0) return h('p', 'quiet', 'Nobody else has been invited yet.');
    if (people.length <= MOST_LISTED && people.every(({owner}) => owner)) return null;
    const [input, list] = suggesting(
        'others',
        people.map(({name}) => name),
        {required: true},
    );
    /** @param {(name: string) => unknown} action */
    const ifKnown = action => () => {
        const name = input.value.trim();
        input.setCustomValidity(
            people.some(each => each.name === name) ? '' : 'Nobody here has that name.',
        );
        if (input.reportValidity()) action(name);
    };
    return form(
        () => {},
        h(
            'div',
            'fields',
            labelled('Someone else', input, list),
            button(
                'Ask',
                ifKnown(name => ask(session, name, look)),
            ),
            button(
                'Share',
                ifKnown(name => openShareSheet(session, name)),
            ),
        ),
    );
}

/**
 * @param {Sharing['shares'][0]} share
 * @param {Sharing} sharing
 */
function shareLine({id, precision, until}, {withheld, paused}) {
    const hindrance = paused ? 'the pause' : 'a deny rule';
    const caveat = withheld.includes(id) ? `, but ${hindrance} hides it just now` : '';
    return h(
        'p',
        'hint',
        `You are sharing your ${PRECISIONS[precision]} ${untilText(until)}${caveat}.`,
    );
}

/** @param {number} time Looks are noted only every five minutes. */
function lookText(time) {
    return now() - time < 300 ? 'in the last few minutes' : `about ${ageText(time)}`;
}
