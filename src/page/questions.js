// The questions that tacit asks.

import {button, emptiness, h, heading} from 'page/dom.js';
import {PlaceMap} from 'page/map.js';
import {get, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export async function questionsView(session) {
    const [question] = await get('questions');
    return [
        heading(
            'Questions',
            'Your answers teach tacit what to suggest. They do not change the policy.',
        ),
        question
            ? questionCard(session, question)
            : emptiness('Nothing to ask', 'No answer would change what tacit suggests.'),
    ];
}

/**
 * @param {Session} session
 * @param {Asked} question
 */
function questionCard(session, {sentence, request, position}) {
    /** @param {Answer} effect */
    const answer = effect =>
        session.act(
            () => post('answer', {effect, request}),
            () => session.announce(`${sentence} ${effect === 'allow' ? 'Yes' : 'No'}.`),
        );
    /** @param {Position} at */
    const figure = at =>
        PlaceMap.figure('Map of the place in question', map => {
            map.frame([session.evidence.extent, [...at, ...at]], 40);
            map.addSurroundings(session, session.evidence.select([]));
            map.addMark(at, 'pin');
        });
    return h(
        'article',
        'card question',
        h('h2', 'sentence', sentence),
        h(
            'div',
            'actions',
            button('Yes', () => answer('allow')),
            button('No', () => answer('deny')),
        ),
        position && figure(position),
    );
}
