// The five names of a request or a rule, as controls.

import {button, fill, h, labelled, suggesting} from 'page/dom.js';

/** @type {Record<Field, string>} */
export const FIELD_LABELS = {
    subject: 'Who',
    action: 'Action',
    target: 'Whose',
    resource: 'What',
    purpose: 'Purpose',
};
export const FIELDS = /** @type {Field[]} */ (Object.keys(FIELD_LABELS));

const MOST_PEOPLE = 30;

/** One of the names that the policy knows, or none, or another that is typed. */
export class NamePicker {
    /**
     * @param {string} label
     * @param {string[]} names
     * @param {string} blank What it means to choose none.
     * @param {() => void} changed
     */
    constructor(label, names, blank, changed) {
        this.names = ['', ...names];
        this.select = h(
            'select',
            '',
            [blank, ...names, 'Another…'].map(text => h('option', '', text)),
        );
        this.input = h('input', {
            'aria-label': `${label}: another name`,
            autocapitalize: 'none',
            hidden: true,
        });
        this.select.addEventListener('change', () => {
            this.input.hidden = this.select.selectedIndex !== this.names.length;
            if (!this.input.hidden) this.input.focus();
            changed();
        });
        this.input.addEventListener('input', changed);
        this.element = h('div', 'field', labelled(label, this.select), this.input);
    }

    /** @returns {string|null} Empty for none. Null while there is no name to give. */
    get value() {
        if (!this.input.hidden) return this.input.value.trim() || null;
        return this.names[this.select.selectedIndex] ?? null;
    }

    set value(name) {
        const index = name === null ? this.names.length + 1 : this.names.indexOf(name);
        if (name === null)
            this.select.options[index] ?? this.select.add(h('option', '', 'As it is now'));
        this.select.selectedIndex = index < 0 ? this.names.length : index;
        this.input.hidden = index >= 0;
        this.input.value = index < 0 ? String(name) : '';
    }
}

/** Any number of names for one field, each in a picker of its own. */
export class NamesPicker {
    /** @type {NamePicker[]} */
    #pickers = [];
    element = h('div', 'field');

    /**
     * @param {Field} field
     * @param {string[]} names
     * @param {string} blank What it means to choose none.
     * @param {() => void} changed
     */
    constructor(field, names, blank, changed) {
        const show = () => {
            this.more.hidden = !this.#pickers.at(-1)?.value;
        };
        /** @param {string|null} name */
        this.add = name => {
            const count = this.#pickers.length;
            const label = count === 0 ? FIELD_LABELS[field] : `${FIELD_LABELS[field]} ${count + 1}`;
            const picker = new NamePicker(
                label,
                names,
                count === 0 ? blank : 'No other',
                () => (show(), changed()),
            );
            picker.value = name;
            this.#pickers.push(picker);
            fill(
                this.element,
                this.#pickers.map(({element}) => element),
                this.more,
            );
            show();
            return picker;
        };
        this.more = button(
            'Or…',
            () => this.add('').select.focus(),
            'link',
            `Add to ${FIELD_LABELS[field]}`,
        );
    }

    get isBeingTyped() {
        return this.#pickers.some(({input}) => !input.hidden);
    }

    /** @returns {string[]|null} Empty for any. Null while there is no name to give. */
    get value() {
        const names = this.#pickers.map(({value}) => value);
        return names.includes(null) ? null : [...new Set(names.flatMap(name => name || []))];
    }

    set value(names) {
        this.#pickers = [];
        for (const name of names?.length === 0 ? [''] : (names ?? [null])) this.add(name);
    }
}

/** Anyone, or some circles and people. */
export class WhoPicker {
    /**
     * @param {Policy} policy
     * @param {string[]|null} chosen Empty is anyone. Null is nothing yet.
     * @param {() => void} changed
     */
    constructor({circles, names, owner}, chosen, changed) {
        this.anyone = chosen?.length === 0;
        this.chosen = new Set(chosen);
        const titles = new Map(circles.map(({name, title}) => [name, title]));
        const people = names.subject.filter(name => !titles.has(name) && name !== owner);
        const offered = new Set([
            ...titles.keys(),
            ...this.chosen,
            ...people.slice(0, MOST_PEOPLE),
        ]);

        /**
         * @param {string} text
         * @param {() => boolean} isOn
         * @param {(on: boolean) => void} set
         */
        const choice = (text, isOn, set, style = '') => {
            const box = h('input', {type: 'checkbox'});
            box.addEventListener('change', () => {
                set(box.checked);
                update();
            });
            return {box, isOn, element: h('label', `choice ${style}`, box, text)};
        };
        const choices = [
            choice(
                'Anyone',
                () => this.anyone,
                on => {
                    this.anyone = on;
                    this.chosen.clear();
                    this.other.value = '';
                },
                'circle',
            ),
            ...[...offered].map(name =>
                choice(
                    titles.get(name) ?? name,
                    () => this.chosen.has(name),
                    on => {
                        this.anyone = false;
                        on ? this.chosen.add(name) : this.chosen.delete(name);
                    },
                    titles.has(name) ? 'circle' : '',
                ),
            ),
        ];
        const show = () => choices.forEach(({box, isOn}) => (box.checked = isOn()));
        const update = () => {
            show();
            changed();
        };
        const [other, list] = suggesting('people', people, {
            'aria-label': 'Someone else',
            placeholder: 'Someone else',
        });
        this.other = other;
        other.addEventListener('input', () => {
            this.anyone = false;
            update();
        });
        show();
        this.element = h('fieldset', 'choices');
        fill(
            this.element,
            h('legend', '', FIELD_LABELS.subject),
            choices.map(({element}) => element),
            other,
            list,
        );
    }

    /** @returns {string[]|null} */
    get value() {
        const names = [...this.chosen, this.other.value.trim()].filter(Boolean);
        return this.anyone || names.length > 0 ? names : null;
    }
}
