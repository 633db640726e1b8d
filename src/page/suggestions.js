// Each suggestion, to accept, reject or adjust.

import {comparison, consequences, warnings} from 'page/change.js';
import {button, counted, emptiness, h, heading} from 'page/dom.js';
import {editRule} from 'page/editor.js';
import {caveat, figures, source} from 'page/figures.js';
import {live, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export async function suggestionsView(session) {
    const offers = await session.offers;
    const {suggestions, more, set_aside} = offers;
    return [
        heading('Suggestions', 'The best comes first. The policy changes only if you accept one.'),
        suggestions.length === 0 && nothing(session, offers),
        ...suggestions.map(suggestion => card(session, suggestion)),
        live &&
            more &&
            h(
                'div',
                'actions centred',
                button('Show more', () => session.offerMore()),
            ),
        live && set_aside.length > 0 && setAside(session, set_aside),
    ];
}

/**
 * @param {Session} session
 * @param {Offers} offers
 */
function nothing({policy}, {unexplained, set_aside}) {
    const reason =
        policy.recorded.decisions === 0
            ? 'tacit learns from your decisions, and has none yet.'
            : unexplained === 0
              ? 'Your rules agree with all your decisions.'
              : `Your rules differ from ${counted(unexplained, 'decision')} of yours, but ` +
                (set_aside.length > 0
                    ? 'tacit has no other change to offer than those you set aside.'
                    : 'no single change would fit them better.');
    const further = live ? [' ', h('a', {href: '#questions'}, 'Answer some questions'), '.'] : [];
    return emptiness('Nothing to suggest', reason, ...further);
}

/**
 * @param {Session} session
 * @param {Offers['set_aside']} suggestions
 */
function setAside(session, suggestions) {
    const rows = suggestions.map(({id, summary, adjusted}) =>
        h(
            'li',
            '',
            h('b', 'number', adjusted ? 'Adjusted' : 'Rejected'),
            h('p', '', summary),
            button('Suggest again', () => session.reconsider(id)),
        ),
    );
    return h(
        'details',
        'card',
        h('summary', '', `${counted(rows.length, 'suggestion')} set aside`),
        h('ul', 'history', rows),
    );
}

/**
 * @param {Session} session
 * @param {Suggestion} suggestion
 */
function card(session, suggestion) {
    const {id, version, title, evidence, before, after} = suggestion;
    // An allow rule brings its exceptions into the editor with it.
    const editable = after.filter(rule => rule.editable);
    const main = editable.find(rule => rule.effect !== 'deny') ?? editable[0];
    const accept = () => session.revise(() => post('accept', {id, version}), 'Accepted.');
    const reject = () =>
        session.act(
            () => post('reject', {id}),
            ({summary}) => session.announce(`Rejected. ${summary}`, () => session.reconsider(id)),
        );
    const actions =
        live &&
        h(
            'div',
            'actions',
            button('Accept', accept, 'primary'),
            main && button('Adjust', () => editRule(session, main, id)),
            button('Reject', reject),
        );
    return h(
        'article',
        'card suggestion',
        h('div', 'top', h('div', 'title', h('h2', '', title), support(session, evidence)), actions),
        suggestion.weakens.length > 0
            ? [warnings(suggestion), comparison(suggestion)]
            : [comparison(suggestion), warnings(suggestion)],
        suggestion.basis && h('p', 'note', suggestion.basis),
        caveat([...before, ...after]),
        evidence.change_of_mind &&
            h(
                'p',
                'note',
                'You seem to have changed your mind: the decisions that it goes against are older.',
            ),
        figures(session, before, after),
        consequences(suggestion),
        source(after),
    );
}

/**
 * @param {Session} session
 * @param {Suggestion['evidence']} evidence
 */
function support({located}, {decisions, subjects, days, thin}) {
    if (decisions === 0) return null;
    const text =
        `${counted(decisions, 'decision')} about ${counted(subjects, located ? 'contact' : 'subject')}` +
        (days > 0 ? `, on ${counted(days, 'day')}` : '');
    return h('span', thin ? 'tag thin' : 'tag', thin ? `Thin evidence: ${text}` : text);
}
