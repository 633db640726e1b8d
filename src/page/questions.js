// The question that tacit would most like answered, and the answers so far.

import {waitingList} from 'page/activity.js';
import {button, counted, emptiness, h, heading} from 'page/dom.js';
import {PlaceMap} from 'page/map.js';
import {get, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @type {Record<Answer, string>} */
const WORDS = {allow: 'Yes', deny: 'No'};
const ANSWERS = /** @type {Answer[]} */ (Object.keys(WORDS));

/** @param {Session} session */
export async function questionsView(session) {
    const [{waiting, questions, answers}, visits] = await Promise.all([
        get('interview'),
        session.visits,
    ]);
    const [question] = questions;
    return [
        heading(
            'Questions',
            'Your answers teach tacit what to suggest. Only “Always”, to a request that waits, changes the policy.',
        ),
        waitingList(session, waiting),
        question
            ? questionCard(session, question, visits)
            : waiting.length === 0 && nothing(session),
        answers.length > 0 &&
            h(
                'section',
                'card',
                h('h2', '', `Your ${counted(answers.length, 'answer')}`),
                h(
                    'ol',
                    'listing answers',
                    answers.map(answer => answerRow(session, answer)),
                ),
            ),
    ];
}

/** @param {Session} session */
function nothing({policy}) {
    return policy.names.subject.length === 0
        ? emptiness('Nobody to ask about', h('a', {href: '#people'}, 'List your people'), ' first.')
        : emptiness('Nothing to ask', 'No answer would change what tacit suggests.');
}

/**
 * Gives a question an answer, or none, and offers to put back what it had.
 * @param {Session} session
 * @param {Asked} question
 * @param {Answer|'skip'|null} now
 * @param {Answer|null} before
 */
function reply(session, {sentence, request}, now, before) {
    /** @param {Answer|'skip'|null} effect */
    const send = effect =>
        effect === 'skip'
            ? post('skip', {request})
            : effect
              ? post('answer', {effect, request})
              : post('withdraw', {request});
    const said = now === 'skip' ? 'Skipped' : now ? WORDS[now] : 'Removed';
    const undo = () =>
        session.act(
            () => send(before),
            () => session.announce(`Took back “${said}”: ${sentence}`),
        );
    return session.act(
        () => send(now),
        () => session.announce(`${said}: ${sentence}`, undo),
    );
}

/**
 * @param {Session} session
 * @param {Interview['questions'][0]} question
 * @param {Visit[]} visits
 */
function questionCard(session, question, visits) {
    const {sentence, position, minor} = question;
    /** @param {Position} at */
    const figure = at =>
        PlaceMap.figure('Map of the place in question', map => {
            map.frame([session.evidence.extent, [...at, ...at]], 32);
            map.addProposals(visits);
            map.addSurroundings(session, session.evidence.select([]));
            map.addMark(at, 'pin');
        });
    return h(
        'article',
        'card question',
        h(
            'div',
            'rows',
            h('h2', {class: 'sentence', tabindex: -1}, sentence),
            h(
                'div',
                'actions',
                ANSWERS.map(effect =>
                    button(WORDS[effect], () => reply(session, question, effect, null)),
                ),
                button('Skip', () => reply(session, question, 'skip', null)),
            ),
            minor &&
                h(
                    'p',
                    'note',
                    'More answers would change little. ',
                    h('a', {href: '#suggestions'}, 'See the suggestions'),
                    '.',
                ),
        ),
        position && figure(position),
    );
}

/**
 * @param {Session} session
 * @param {Interview['answers'][0]} asked
 */
function answerRow(session, asked) {
    const {sentence, answer} = asked;
    const choices = ANSWERS.map(effect => {
        const change = () => effect !== answer && reply(session, asked, effect, answer);
        const choice = button(WORDS[effect], change, '', `${WORDS[effect]}: ${sentence}`);
        choice.ariaPressed = String(effect === answer);
        return choice;
    });
    const remove = button(
        '×',
        () => reply(session, asked, null, answer),
        'icon',
        `Remove: ${sentence}`,
    );
    return h('li', '', h('p', '', sentence), h('div', 'actions', choices, remove));
}
