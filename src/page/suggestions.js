// Each suggestion, to accept, reject or adjust.

import {comparison, consequences, warnings} from 'page/change.js';
import {button, counted, emptiness, h} from 'page/dom.js';
import {openEditor} from 'page/editor.js';
import {caveat, figures, placesOf, source} from 'page/figures.js';
import {live, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export async function suggestionsView(session) {
    const suggestions = await session.suggestions;
    return [
        h(
            'div',
            'heading',
            h(
                'div',
                '',
                h('h1', '', 'Suggestions'),
                h('p', 'quiet', 'The best comes first. The policy changes only if you accept one.'),
            ),
        ),
        suggestions.length === 0 &&
            emptiness('Nothing to suggest', 'No single change would fit your decisions better.'),
        ...suggestions.map(suggestion => card(session, suggestion)),
    ];
}

/**
 * @param {Session} session
 * @param {Suggestion} suggestion
 */
function card(session, suggestion) {
    const {id, title, evidence, before, after} = suggestion;
    const adjustable = after.filter(rule => placesOf(rule).length > 0).at(-1);
    const accept = () => session.act(() => post('accept', {id}), 'Accepted.');
    const reject = () => session.act(() => post('reject', {id}), 'Rejected. It will not return.');
    const actions =
        live &&
        h(
            'div',
            'actions',
            button('Accept', accept, 'primary'),
            adjustable && button('Adjust', () => openEditor(session, adjustable, id)),
            button('Reject', reject),
        );
    return h(
        'article',
        'card suggestion',
        h(
            'div',
            'top',
            h('div', 'title', h('h2', '', title), support(evidence), h('code', 'quiet', id)),
            actions,
        ),
        comparison(suggestion),
        warnings(suggestion),
        caveat([...before, ...after]),
        evidence.change_of_mind &&
            h(
                'p',
                'note',
                'You seem to have changed your mind: the decisions that it breaks are older.',
            ),
        figures(session, before, after),
        consequences(suggestion, session.evidence.timed),
        source(after),
    );
}

/** @param {Suggestion['evidence']} evidence */
function support({decisions, subjects, days, thin}) {
    const text =
        `${counted(decisions, 'decision')} about ${counted(subjects, 'subject')}` +
        (days > 0 ? `, on ${counted(days, 'day')}` : '');
    return h('span', thin ? 'tag thin' : 'tag', thin ? `Thin evidence: ${text}` : text);
}
