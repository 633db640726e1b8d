// Putting people into circles and taking them out, with what the owner should settle on the way.

import {people} from 'page/change.js';
import {propose, Review} from 'page/dialog.js';
import {button, h} from 'page/dom.js';

/**
 * @param {import('page/session.js').Session} session
 * @param {string} title
 * @param {Moves} moves
 * @param {() => void} saved
 */
export function movePeople(session, title, {join = [], leave = []}, saved = () => {}) {
    /** @type {Map<string, string>} For each name that was asked about, whom it means. */
    const meant = new Map();
    let end = false;

    /** @param {[string, string]} names */
    const namesake = ([typed, known]) => {
        /** @param {string} name */
        const settle = name => () => (meant.set(typed, name), review.changed());
        return (
            !meant.has(typed) &&
            h(
                'div',
                'actions note unsettled',
                h('p', '', `Is ${typed} the same person as ${known}?`),
                button('The same', settle(known), '', `${typed} is ${known}`),
                button('Someone else', settle(typed), '', `${typed} is someone else`),
            )
        );
    };
    /** @param {Person[]} kept */
    const ending = kept => {
        const box = h('input', {type: 'checkbox', checked: end});
        box.addEventListener('change', () => ((end = box.checked), review.changed()));
        return (
            (end || kept.length > 0) &&
            h(
                'div',
                'rows note',
                people(kept, 'kept'),
                h('div', 'choices', h('label', 'choice', box, 'End that access too')),
            )
        );
    };
    /** @type {Review} */
    const review = new Review(session, {
        queries: ({namesakes, kept}) => [...namesakes.map(namesake), ending(kept)],
    });
    /** @returns {Draft} */
    const draft = () => ({
        people: {join: join.map(([name, circle]) => [meant.get(name) ?? name, circle]), leave, end},
    });
    return propose(review, title, draft, saved);
}
