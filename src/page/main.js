// The page: a row of views, of which the address's fragment chooses one.

import {activityView} from 'page/activity.js';
import {button, fill, h, part, sweepPostponed} from 'page/dom.js';
import {guide, isNewcomer, startView, zoneView} from 'page/start.js';
import {historyView, troubleView} from 'page/history.js';
import {sweepMaps} from 'page/map.js';
import {peopleView} from 'page/people.js';
import {placesView} from 'page/places.js';
import {policyView} from 'page/policy.js';
import {questionsView} from 'page/questions.js';
import {live, messageOf, offers, rulesOnly} from 'page/server.js';
import {Session} from 'page/session.js';
import {suggestionsView} from 'page/suggestions.js';
import {trialView} from 'page/trial.js';

/**
 * @typedef {import('page/dom.js').Child[]} Content
 * @typedef {(session: Session) => Content|Promise<Content>} Maker
 * @type {{name: string, label: string, make: Maker, shown: boolean, timed?: boolean}[]}
 */
const VIEWS = [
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
    {name: 'you', label: 'You', make: startView, shown: live},
].filter(view => view.shown);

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
    if (!location.hash && !session.trouble && isNewcomer(session))
        history.replaceState(null, '', '#you');
    const view = VIEWS.find(({name}) => location.hash === `#${name}`) ?? VIEWS[0];
    for (const link of part('nav').querySelectorAll('a')) {
        link.ariaCurrent = link.hash === `#${view.name}` ? 'page' : 'false';
    }
    document.title = `${view.label} · tacit`;
    fill(part('#guide'), !session.trouble && (live ? guide(session, view.name) : disclosure()));

    const zoneless = !session.trouble && view.timed && session.policy.zone_source === 'needed';
    let content = (session.trouble ? troubleView : zoneless ? zoneView : view.make)(session);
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

/** What a report holds. */
function disclosure() {
    return rulesOnly
        ? h('p', 'note', 'This report holds only the rules, as sentences and hours.')
        : h(
              'p',
              'warnings',
              'This report is private. It holds the recorded decisions, where its owner has been ' +
                  'and sleeps, and every contact. To share just the rules, make one with --rules-only.',
          );
}

fill(
    part('nav'),
    VIEWS.map(({name, label}) => h('a', {href: `#${name}`}, label)),
);
session.addEventListener('change', render);
addEventListener('hashchange', async () => {
    scrollTo(0, 0);
    session.dismiss();
    const before = renderings;
    await session.refresh();
    if (renderings === before) render();
});
if (live) {
    addEventListener('focus', () => session.refresh());
    document.addEventListener('visibilitychange', () => document.hidden || session.refresh());
}
await session.refresh();
