// The page: a row of views, of which the address's fragment chooses one.

import {activityView} from 'page/activity.js';
import {button, fill, h, part, sweepPostponed} from 'page/dom.js';
import {takeDrops} from 'page/files.js';
import {guide, isNewcomer, startView, zoneView} from 'page/start.js';
import {historyView, troubleView} from 'page/history.js';
import {accountView} from 'page/household/account.js';
import {homeView} from 'page/household/home.js';
import {sweepMaps} from 'page/map.js';
import {peopleView} from 'page/people.js';
import {placesView} from 'page/places.js';
import {policyView} from 'page/policy.js';
import {questionsView} from 'page/questions.js';
import {household, live, messageOf, offers, rulesOnly} from 'page/server.js';
import {Session} from 'page/session.js';
import {suggestionsView} from 'page/suggestions.js';
import {trialView} from 'page/trial.js';

/**
 * @typedef {import('page/dom.js').Child[]} Content
 * @typedef {(session: Session) => Content|Promise<Content>} Maker
 * @type {{name: string, label: string, make: Maker, shown: boolean, timed?: boolean, hardy?: boolean}[]}
 *     One that is `hardy` can be shown while the policy does not load.
 */
const VIEWS = [
    {name: 'map', label: 'Map', make: homeView, shown: household, hardy: true},
    {name: 'policy', label: 'Policy', make: policyView, shown: true},
    {
        name: 'suggestions',
        label: 'Suggestions',
        make: suggestionsView,
        shown: offers('offers'),
        timed: true,
    },
    {name: 'questions', label: 'Questions', make: questionsView, shown: live, timed: true},
    {name: 'activity', label: 'Activity', make: activityView, shown: live},
    {name: 'people', label: 'People', make: peopleView, shown: live},
    {name: 'places', label: 'Places', make: placesView, shown: live, timed: true},
    {name: 'try', label: 'Try', make: trialView, shown: live},
    {name: 'history', label: 'History', make: historyView, shown: offers('offers')},
    {name: 'you', label: 'You', make: startView, shown: live && !household},
    {name: 'you', label: 'You', make: accountView, shown: household, hardy: true},
].filter(view => view.shown);

const MILLISECONDS_BETWEEN_LOOKS = 3000;

const main = part('main');
const session = new Session();
let renderings = 0;
let drawn = '';

/** @param {unknown} error */
function failure(error) {
    return [h('p', 'error', messageOf(error)), button('Try again', () => session.refresh(true))];
}

async function render() {
    const number = ++renderings;
    if (!household && !location.hash && !session.trouble && isNewcomer(session))
        history.replaceState(null, '', '#you');
    const view = VIEWS.find(({name}) => location.hash === `#${name}`) ?? VIEWS[0];
    for (const link of part('nav').querySelectorAll('a')) {
        link.ariaCurrent = link.hash === `#${view.name}` ? 'page' : 'false';
    }
    document.title = `${view.label} · tacit`;
    fill(
        part('#guide'),
        !household && !session.trouble && (live ? guide(session, view.name) : disclosure()),
    );

    session.unsaved = null;
    const zoneless = !session.trouble && view.timed && session.policy.zone_source === 'needed';
    const troubled = session.trouble && !view.hardy;
    let content = (troubled ? troubleView : zoneless ? zoneView : view.make)(session);
    if (content instanceof Promise) {
        // What is out of date stays in sight, but cannot be pressed.
        main.inert = true;
        if (drawn !== view.name) fill(main, h('p', 'waiting quiet', 'Working it out…'));
        content = await content.catch(failure);
        if (number !== renderings) return;
    }
    fill(main, content);
    drawn = view.name;
    main.inert = false;
    sweepMaps();
    sweepPostponed();
    const first = main.querySelector('h2[tabindex]') ?? main;
    if (document.activeElement === document.body && first instanceof HTMLElement)
        first.focus({preventScroll: true});
}

function countWaiting() {
    const {length} = session.waiting;
    const count = h('b', 'count', String(length), h('span', 'unseen', ' waiting'));
    fill(part('nav [href="#questions"]'), 'Questions', length > 0 && count);
}

function watchWaiting() {
    setTimeout(async () => {
        if (!document.hidden) await session.lookForWaiting();
        watchWaiting();
    }, MILLISECONDS_BETWEEN_LOOKS);
}

/** What a report holds. */
function disclosure() {
    return rulesOnly
        ? h('p', 'note', 'This report holds only the rules, as sentences and hours.')
        : h(
              'p',
              'warnings',
              'This report is private. It holds the recorded decisions, where its owner has been ' +
                  'and sleeps, and every contact. The one to share is a report of the rules alone.',
          );
}

fill(
    part('nav'),
    VIEWS.map(({name, label}) => h('a', {href: `#${name}`}, label)),
);
session.addEventListener('change', render);
addEventListener('hashchange', async () => {
    for (const scroller of [window, part('#frame')]) scroller.scrollTo(0, 0);
    session.dismiss();
    const before = renderings;
    await session.refresh();
    if (renderings === before) render();
});
if (live) {
    addEventListener('focus', () => session.refresh());
    document.addEventListener('visibilitychange', () => document.hidden || session.refresh());
    takeDrops(session);
    session.addEventListener('waiting', countWaiting);
    session.addEventListener('change', () => session.lookForWaiting());
    watchWaiting();
}
await session.refresh();
