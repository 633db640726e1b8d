// Finding some people in a long list, and ticking them to deal with together.

import {button, counted, form, h, labelled} from 'page/dom.js';

/** @param {string} text Case and accents do not matter in a search. */
function folded(text) {
    return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

export class Picking {
    /** @type {Set<Membership>} */
    #ticked = new Set();
    #count = h('span', 'quiet');
    search = h('input', {type: 'search', autocomplete: 'off', input: () => this.#redraw()});
    #circle = h('input', {
        list: 'circles',
        required: true,
        autocomplete: 'off',
        autocapitalize: 'none',
    });
    #actions = h('div');

    /**
     * @param {Membership[]} rows
     * @param {(found: Membership[]) => void} draw
     */
    constructor(rows, draw) {
        this.rows = rows;
        this.draw = draw;
    }

    /**
     * @param {string} verb
     * @param {(rows: Membership[], circle: string) => void} put
     * @param {[string, (rows: Membership[]) => void]} other What else can be done with those ticked.
     */
    bar(verb, put, [label, act]) {
        const ticked = () => [...this.#ticked];
        this.#actions = h(
            'div',
            'ticked card',
            form(
                () => put(ticked(), this.#circle.value.trim()),
                h(
                    'div',
                    'fields',
                    labelled('Circle for those ticked', this.#circle),
                    h('button', 'primary', verb),
                    button(label, () => act(ticked())),
                ),
            ),
        );
        const all = () => {
            for (const row of this.#found) this.#ticked.add(row);
            this.#redraw();
        };
        this.#redraw();
        return [
            h(
                'div',
                'fields',
                labelled('Find', this.search),
                button('Tick all found', all),
                button('Untick all', () => this.clear()),
            ),
            this.#count,
            this.#actions,
        ];
    }

    clear() {
        this.#ticked.clear();
        this.#redraw();
    }

    /** @param {Membership} row */
    checkbox(row) {
        const box = h('input', {
            type: 'checkbox',
            checked: this.#ticked.has(row),
            'aria-label': `Tick ${row[0]}`,
        });
        box.addEventListener('change', () => {
            box.checked ? this.#ticked.add(row) : this.#ticked.delete(row);
            this.#tally();
        });
        return box;
    }

    get #found() {
        const words = folded(this.search.value).split(/\s+/);
        return this.rows.filter(row => words.every(word => folded(row.join(' ')).includes(word)));
    }

    #redraw() {
        this.draw(this.#found);
        this.#tally();
    }

    #tally() {
        this.#count.textContent = `${counted(this.#found.length, 'name')} found, ${this.#ticked.size.toLocaleString('en')} ticked.`;
        this.#actions.hidden = this.#ticked.size === 0;
    }
}
