// The page: a row of views, of which the address's fragment chooses one.

import {button, fill, h, part} from 'page/dom.js';
import {sweepMaps} from 'page/map.js';
import {historyView, policyView} from 'page/policy.js';
import {questionsView, trialView} from 'page/requests.js';
import {live, messageOf, offers} from 'page/server.js';
import {Session} from 'page/session.js';
import {suggestionsView} from 'page/suggestions.js';

/**
 * @typedef {import('page/dom.js').Child[]} Content
 * @type {{name: string, label: string, make: (session: Session) => Content|Promise<Content>}[]}
 */
const VIEWS = [
    {name: 'policy', label: 'Policy', make: policyView},
    ...(offers('suggestions')
        ? [{name: 'suggestions', label: 'Suggestions', make: suggestionsView}]
        : []),
    ...(live
        ? [
              {name: 'questions', label: 'Questions', make: questionsView},
              {name: 'try', label: 'Try', make: trialView},
          ]
        : []),
    ...(offers('suggestions') ? [{name: 'history', label: 'History', make: historyView}] : []),
];

const main = part('main');
let renderings = 0;

/** @param {unknown} error */
function failure(error) {
    return [h('p', 'error', messageOf(error)), button('Try again', () => location.reload())];
}

/** @param {Session} session */
async function render(session) {
    const number = ++renderings;
    const view = VIEWS.find(({name}) => location.hash === `#${name}`) ?? VIEWS[0];
    drawHeader(session, view.name);
    document.title = `${view.label} · tacit`;

    let content = view.make(session);
    if (content instanceof Promise) {
        main.ariaBusy = 'true';
        fill(main, h('p', 'waiting quiet', 'Weighing your decisions…'));
        content = await content.catch(failure);
        if (number !== renderings) return;
    }
    fill(main, content);
    main.ariaBusy = 'false';
    sweepMaps();
    if (document.activeElement === document.body) main.focus({preventScroll: true});
}

/**
 * @param {Session} session
 * @param {string} current
 */
function drawHeader(session, current) {
    for (const link of part('nav').querySelectorAll('a')) {
        link.ariaCurrent = link.hash === `#${current}` ? 'page' : 'false';
    }
    const undo = button('Undo', () => session.undo());
    undo.disabled = !session.policy.undoable;
    fill(part('#tools'), live ? undo : h('span', 'quiet', 'Read-only report'));
}

try {
    fill(
        part('nav'),
        VIEWS.map(({name, label}) => h('a', {href: `#${name}`}, label)),
    );
    /** @type {Session} */
    const session = await Session.open(() => render(session));
    addEventListener('hashchange', async () => {
        scrollTo(0, 0);
        if (live) await session.refresh();
        render(session);
    });
    if (live) addEventListener('focus', () => session.refresh());
    await render(session);
} catch (error) {
    fill(main, failure(error));
}
