// The lists, patterns, networks and limits in a rule's conditions, as controls.

import {h, labelled} from 'page/dom.js';

export class TestsPanel {
    /**
     * @param {Rule|null} rule
     * @param {() => void} changed
     */
    constructor(rule, changed) {
        this.tests = rule?.tests ?? [];
        const typing = {
            autocomplete: 'off',
            autocapitalize: 'none',
            spellcheck: 'false',
            input: changed,
        };
        this.controls = this.tests.map(({kind, values}) =>
            kind === 'limit'
                ? h('input', {...typing, inputmode: 'decimal', value: values[0]})
                : h('textarea', {...typing, rows: values.length}, values.join('\n')),
        );
        const fields = this.tests.map(({label}, index) => labelled(label, this.controls[index]));
        this.element =
            fields.length > 0 &&
            h(
                'section',
                'names',
                h('div', 'fields', fields),
                this.tests.some(({kind}) => kind !== 'limit') &&
                    h('p', 'quiet hint', 'Give each value a line of its own.'),
            );
    }

    /** @returns {RuleDraft['tests']} */
    get value() {
        const edits = this.controls.map(({value}, index) => {
            const values = value
                .split('\n')
                .map(line => line.trim())
                .filter(Boolean);
            return values.join('\n') === this.tests[index].values.join('\n') ? null : values;
        });
        return edits.some(Boolean) ? edits : null;
    }
}
