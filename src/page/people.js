// The owner's contacts, in their circles.

import {propose, Review} from 'page/dialog.js';
import {abridged, button, fill, form, h, heading, labelled, suggesting} from 'page/dom.js';
import {dropZone} from 'page/files.js';
import {movePeople} from 'page/moves.js';
import {Picking} from 'page/picking.js';
import {book, sortingCard} from 'page/sorting.js';
import {isNewcomer} from 'page/start.js';

/** @typedef {import('page/session.js').Session} Session */

const USUAL_CIRCLES = ['family', 'friends', 'colleagues'];

/** @param {Session} session */
export function peopleView(session) {
    const circles = session.policy.circles.filter(
        ({members, empty}) => empty || members.length > 0,
    );
    const personal = session.located || isNewcomer(session);
    const offered = [
        ...circles.map(({name}) => name),
        ...book.rows.map(row => row[1]),
        ...(personal ? USUAL_CIRCLES : []),
    ];
    const [, list] = suggesting('circles', [...new Set(offered)].filter(Boolean));
    const whom = personal ? 'those who might ask where you are' : 'those who make requests';
    return [
        heading('People', `Put ${whom} into circles. A rule about a circle covers everyone in it.`),
        list,
        ...(book.rows.length > 0
            ? [sortingCard(session)]
            : [adding(session, personal), ...listing(session, circles)]),
    ];
}

/**
 * @param {Session} session
 * @param {boolean} personal
 */
function adding(session, personal) {
    const names = session.remember(
        'names',
        h('textarea', {rows: 1, required: true, placeholder: 'Ana, Ben, Carla'}),
    );
    const circle = session.remember(
        'circle',
        h('input', {
            list: 'circles',
            required: true,
            autocomplete: 'off',
            autocapitalize: 'none',
            placeholder: personal && 'family',
        }),
    );
    const add = () => {
        /** @type {Membership[]} */
        const join = names.value
            .split(/[,;\n]/)
            .map(name => name.trim())
            .filter(Boolean)
            .map(name => [name, circle.value]);
        return movePeople(session, 'Add them?', {join}, () => {
            delete session.typed.names;
            delete session.typed.circle;
        });
    };
    const fields = form(
        add,
        h(
            'div',
            'fields',
            labelled('Names, with commas between', names),
            labelled('Circle', circle),
            h('button', 'primary', 'Add'),
        ),
    );
    session.unsaved = async () => !names.value.trim() || (fields.reportValidity() && add());
    return h(
        'section',
        'card',
        fields,
        personal && dropZone(session, 'Import contacts (.vcf or .csv)', 'people'),
    );
}

/**
 * Everyone, by circle. Those of knowledge.pl cannot be moved here.
 * @param {Session} session
 * @param {Circle[]} circles
 */
function listing(session, circles) {
    /** @type {Membership[]} */
    const rows = session.policy.loners.map(name => [name, '']);
    /** @type {Set<Membership>} */
    const fixed = new Set();
    for (const circle of circles) {
        for (const {name, removable} of circle.members) {
            rows.push([name, circle.name]);
            if (!removable) fixed.add(rows[rows.length - 1]);
        }
    }
    /** @param {Membership[]} some */
    const inCircles = some => some.filter(row => row[1]);
    /** @param {Membership} row */
    const chip = row => {
        const [name, circle] = row;
        if (fixed.has(row)) return h('li', {class: 'chip', title: 'Listed in knowledge.pl'}, name);
        const question = `Take ${name} out of ${circle}`;
        const leave = () => movePeople(session, `${question}?`, {leave: [row]});
        return h(
            'li',
            'chip',
            h('label', 'tick', picking.checkbox(row), name),
            circle && button('×', leave, 'icon', question),
        );
    };
    /**
     * @param {{name: string, empty?: boolean}} circle
     * @param {Membership[]} found
     */
    const card = ({name, empty}, found) => {
        const members = found.filter(row => row[1] === name);
        const remove = () =>
            propose(new Review(session), `Delete ${name}?`, () => ({people: {delete: name}}));
        return (
            (empty || members.length > 0) &&
            h(
                'section',
                'card',
                h('h2', '', name || 'In no circle'),
                empty
                    ? h(
                          'div',
                          'actions',
                          h('p', 'quiet', 'Nobody is in it.'),
                          button('Delete', remove, 'link', `Delete ${name}`),
                      )
                    : abridged(h('ul', 'chips'), members, chip, 40),
            )
        );
    };
    const tiles = h('div', 'tiles');
    const picking = new Picking(rows, found =>
        fill(
            tiles,
            [...circles, {name: ''}].map(circle => card(circle, found)),
        ),
    );
    session.remember('sought', picking.search);
    /** @param {Membership[]} ticked */
    const own = ticked => ticked.filter(row => !fixed.has(row));
    const bar = picking.bar(
        'Move them there',
        (ticked, circle) =>
            movePeople(session, 'Move them?', {
                join: own(ticked).map(([name]) => [name, circle]),
                leave: inCircles(own(ticked)),
            }),
        [
            'Take them out',
            ticked => movePeople(session, 'Take them out?', {leave: inCircles(own(ticked))}),
        ],
    );
    return [...(rows.length > 0 ? bar : []), tiles];
}
