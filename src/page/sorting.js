// Sorting an address book into circles.

import {abridged, button, h, labelled, warningList} from 'page/dom.js';
import {movePeople} from 'page/moves.js';
import {Picking} from 'page/picking.js';
import {messageOf, put} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @type {{rows: Membership[], warnings: string[]}} Those who have been read and not yet added. */
export const book = {rows: [], warnings: []};

function closeBook() {
    book.rows = [];
    book.warnings = [];
}

/**
 * @param {Session} session
 * @param {File} file
 */
export function importContacts(session, file) {
    const read = async () => {
        const {contacts, warnings} = await put('contacts', file);
        for (const {name, circles} of contacts) {
            for (const circle of circles.length > 0 ? circles : [''])
                book.rows.push([name, circle]);
        }
        book.warnings.push(...warnings.map(messageOf));
    };
    return session.actInTurn(read, () => session.announce(`Read ${file.name}.`));
}

/** @param {Session} session */
export function sortingCard(session) {
    const list = h('ul', 'sorting');
    /** @param {Membership} row */
    const line = row => {
        const input = h('input', {
            list: 'circles',
            value: row[1],
            placeholder: 'left out',
            autocapitalize: 'none',
        });
        input.addEventListener('input', () => (row[1] = input.value.trim()));
        return h('li', '', picking.checkbox(row), labelled(row[0], input));
    };
    const picking = new Picking(book.rows, found => abridged(list, found, line, 60));
    session.remember('sought in the book', picking.search);
    /** @param {Membership[]} rows */
    const assign = (rows, circle = '') => {
        for (const row of rows) row[1] = circle;
        picking.clear();
    };
    const add = () =>
        movePeople(session, 'Add them?', {join: book.rows.filter(row => row[1])}, closeBook);
    session.unsaved = async () => !book.rows.some(row => row[1]) || add();
    const cancel = () => {
        closeBook();
        session.refresh(true);
    };
    return h(
        'section',
        'card',
        h('h2', '', 'Give each a circle'),
        h('p', 'quiet', 'Anyone with no circle is left out. Only names and circles are kept.'),
        warningList(book.warnings.slice(0, 20)),
        picking.bar('Put them there', assign, ['Leave them out', assign]),
        list,
        h('div', 'actions', button('Add these people', add, 'primary'), button('Cancel', cancel)),
    );
}
