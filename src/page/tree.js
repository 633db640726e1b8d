// The class hierarchy, with the members that rules cover.

import {abridged, h} from 'page/dom.js';
import {FIELD_LABELS} from 'page/fields.js';

const MOST_NAMES = 24;

/** By whether a name is covered before (1) and after (2). */
const STATES = [
    {style: 'uncovered', sign: '', words: 'not covered'},
    {style: 'removed', sign: '−', words: 'no longer covered'},
    {style: 'added', sign: '+', words: 'newly covered'},
    {style: 'kept', sign: '✓', words: 'covered'},
];

export class Hierarchy {
    /** @param {[string, string][]} edges */
    constructor(edges) {
        /** @type {Map<string, string[]>} */
        this.members = new Map();
        /** @type {Map<string, string[]>} */
        this.classes = new Map();
        for (const [member, of] of edges) {
            this.members.get(of)?.push(member) ?? this.members.set(of, [member]);
            this.classes.get(member)?.push(of) ?? this.classes.set(member, [of]);
        }
    }

    /**
     * Opens the classes that lead to a covered name. The rest open on a click.
     * @param {Field} field
     * @param {string[]} before
     * @param {string[]} after
     */
    figure(field, before, after) {
        const [was, is] = [new Set(before), new Set(after)];
        const lineage = new Set([...before, ...after]);
        for (const name of lineage) this.classes.get(name)?.forEach(above => lineage.add(above));

        /** @param {string} name */
        const state = name => Number(was.has(name)) + 2 * Number(is.has(name));
        /** @param {string} name */
        const chip = name => {
            const {style, sign, words} = STATES[state(name)];
            return h(
                'li',
                {class: `chip ${style}`, title: words},
                sign && h('b', '', sign),
                name,
                h('span', 'unseen', `, ${words}`),
            );
        };
        const unopened = new Set(lineage);
        /**
         * @param {string} name
         * @returns {HTMLElement}
         */
        const branch = name => {
            const summary = h('summary', lineage.has(name) ? '' : 'quiet', name);
            const details = h('details', '', summary);
            const open = () => details.append(level(this.members.get(name) ?? []));
            // A class with several parents, or with nobody covered in a long list, stays shut.
            if (unopened.delete(name) || this.isSmall(name)) {
                details.open = true;
                open();
            } else {
                details.addEventListener('toggle', open, {once: true});
            }
            return h('li', '', details);
        };
        /** @param {string[]} names */
        const level = names => {
            const leaves = names.filter(name => !this.members.has(name));
            const classes = names.filter(name => this.members.has(name));
            /** @param {string} name */
            const rank = name => [2, 0, 0, 1][state(name)];
            leaves.sort((a, b) => rank(a) - rank(b));
            classes.sort((a, b) => Number(lineage.has(b)) - Number(lineage.has(a)));
            return h(
                'div',
                'level',
                leaves.length > 0 && abridged(h('ul', 'chips'), leaves, chip, MOST_NAMES),
                classes.length > 0 && abridged(h('ul', 'classes'), classes, branch, 8),
            );
        };

        const roots = [...lineage].filter(name => !this.classes.has(name));
        return h(
            'figure',
            'tree',
            h('figcaption', '', FIELD_LABELS[field]),
            roots.length > 0 ? level(roots) : h('p', 'quiet', 'None that tacit knows of.'),
        );
    }

    /** @param {string} name */
    isSmall(name) {
        const members = this.members.get(name) ?? [];
        return members.length <= 6 && !members.some(member => this.members.has(member));
    }
}
