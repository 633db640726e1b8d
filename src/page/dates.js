// The days between which a rule holds.

import {Unfinished} from 'page/dialog.js';
import {button, h, labelled} from 'page/dom.js';

/** As in 2027-01-31, by the browser's clock. */
function today() {
    return new Date().toLocaleDateString('sv');
}

export class DatesPanel {
    /**
     * @param {Rule|null} rule
     * @param {() => void} changed
     */
    constructor(rule, changed) {
        this.initial = rule?.dates ?? [];
        const date = (value = '') => h('input', {type: 'date', max: '9999-12-31', value});
        const [first, last] = (this.inputs = [date(this.initial[0]), date(this.initial[1])]);
        first.addEventListener('input', changed);
        last.addEventListener('input', () => {
            if (last.value) first.value ||= today();
            changed();
        });
        const clear = () => {
            first.value = last.value = '';
            changed();
        };
        this.element = h(
            'details',
            {open: this.initial.length > 0},
            h('summary', '', 'Only between two dates'),
            h(
                'div',
                'fields',
                labelled('First day', first),
                labelled('Last day', last),
                button('Any day', clear),
            ),
        );
    }

    /**
     * @param {boolean} whole Whether to give the dates even if they have not changed.
     * @returns {RuleDraft['dates']}
     */
    value(whole) {
        const dates = this.inputs.map(input => input.value).filter(Boolean);
        if (dates.length === 1 || this.inputs.some(input => input.validity.badInput)) {
            throw new Unfinished('Give both the first and the last day, or neither.');
        }
        return whole || String(dates) !== String(this.initial) ? dates : null;
    }
}
