// The owner's contacts, in their circles.

import {propose} from 'page/dialog.js';
import {abridged, button, form, h, heading, labelled, suggesting, warningList} from 'page/dom.js';
import {dropZone} from 'page/files.js';
import {put} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

const USUAL_CIRCLES = ['family', 'friends', 'colleagues'];

/** @type {{rows: Membership[], warnings: string[]}|null} An address book that is being sorted. */
let imported = null;

/** @param {Session} session */
export function peopleView(session) {
    const {circles, loners} = session.policy;
    const names = [
        ...new Set([
            ...circles.filter(circle => circle.members.length > 0).map(({name}) => name),
            ...USUAL_CIRCLES,
        ]),
    ];
    return [
        heading(
            'People',
            'Put those who might ask where you are into circles. A rule about a circle covers everyone in it.',
        ),
        imported ? sorting(session, imported, names) : adding(session, names),
        h(
            'div',
            'tiles',
            circles.map(circle => circle.members.length > 0 && circleCard(session, circle)),
            loners.length > 0 &&
                h(
                    'section',
                    'card',
                    h('h2', '', 'In no circle'),
                    abridged(h('ul', 'chips'), loners, name => h('li', 'chip', name), 40),
                ),
        ),
    ];
}

/**
 * @param {Session} session
 * @param {string[]} circles
 */
function adding(session, circles) {
    const names = session.remember(
        'names',
        h('textarea', {rows: 1, required: true, placeholder: 'Ana, Ben, Carla'}),
    );
    const [circle, list] = suggesting('circles', circles, {required: true, placeholder: 'family'});
    session.remember('circle', circle);
    const add = () => {
        const people = names.value
            .split(/[,;\n]/)
            .map(name => name.trim())
            .filter(Boolean);
        /** @type {Membership[]} */
        const join = people.map(name => [name, circle.value]);
        propose(session, 'Add them?', {people: {join}}, () => {
            delete session.typed.names;
            delete session.typed.circle;
        });
    };
    /** @param {File[]} files */
    const read = files =>
        session.act(
            async () => {
                const books = await Promise.all(files.map(file => put('contacts', file)));
                /** @type {Membership[]} */
                const rows = books
                    .flatMap(book => book.contacts)
                    .flatMap(({name, circles}) =>
                        (circles.length > 0 ? circles : ['']).map(
                            circle => /** @type {Membership} */ ([name, circle]),
                        ),
                    );
                imported = {rows, warnings: books.flatMap(book => book.warnings)};
            },
            () => {},
        );
    return h(
        'section',
        'card',
        form(
            add,
            h(
                'div',
                'fields',
                labelled('Names, with commas between', names),
                labelled('Circle', circle, list),
                h('button', 'primary', 'Add'),
            ),
        ),
        dropZone('Import contacts (.vcf or .csv)', read),
    );
}

/**
 * @param {Session} session
 * @param {NonNullable<typeof imported>} book
 * @param {string[]} circles
 */
function sorting(session, {rows, warnings}, circles) {
    const [, list] = suggesting(
        'circles',
        [...new Set([...circles, ...rows.map(row => row[1])])].filter(Boolean),
    );
    /** @param {Membership} row */
    const line = row => {
        const input = h('input', {
            list: list.id,
            value: row[1],
            placeholder: 'left out',
            autocapitalize: 'none',
        });
        input.addEventListener('input', () => (row[1] = input.value.trim()));
        return h('li', '', labelled(row[0], input));
    };
    const add = () =>
        propose(
            session,
            'Add them?',
            {people: {join: rows.filter(row => row[1])}},
            () => (imported = null),
        );
    const cancel = () => {
        imported = null;
        session.refresh(true);
    };
    return h(
        'section',
        'card',
        h('h2', '', 'Give each a circle'),
        h('p', 'quiet', 'Anyone with no circle is left out. Only names and circles are kept.'),
        warningList(warnings),
        h('ul', 'sorting', rows.map(line)),
        list,
        h('div', 'actions', button('Add these people', add, 'primary'), button('Cancel', cancel)),
    );
}

/**
 * @param {Session} session
 * @param {Circle} circle
 */
function circleCard(session, circle) {
    /** @param {Circle['members'][0]} member */
    const chip = ({name, removable}) => {
        const question = `Take ${name} out of ${circle.name}`;
        const leave = () =>
            propose(session, `${question}?`, {people: {leave: [[name, circle.name]]}});
        const title = removable ? null : 'Listed in knowledge.pl';
        return h(
            'li',
            {class: 'chip', title},
            name,
            removable && button('×', leave, 'icon', question),
        );
    };
    return h(
        'section',
        'card',
        h('h2', '', circle.name),
        abridged(h('ul', 'chips'), circle.members, chip, 40),
    );
}
