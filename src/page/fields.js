// The five names of a request or a rule, as a form.

import {h, labelled} from 'page/dom.js';

/** @type {[Field, string][]} */
const LABELS = [
    ['subject', 'Who'],
    ['action', 'Action'],
    ['target', 'Whose'],
    ['resource', 'What'],
    ['purpose', 'Purpose'],
];

/**
 * Each input offers the names that the policy knows, and all but the subject's start with the
 * likeliest.
 * @param {Policy} policy
 * @param {string} form Tells the lists of one form from another's.
 * @param {string} blank What an empty input means.
 */
export function nameFields({names}, form, blank) {
    return LABELS.map(([field, label]) => {
        const id = `${form}-${field}`;
        const required = field === 'subject';
        const input = h('input', {
            name: field,
            list: id,
            value: required ? '' : names[field][0],
            placeholder: required ? '' : blank,
            required,
            autocomplete: 'off',
            autocapitalize: 'none',
            spellcheck: 'false',
        });
        return labelled(
            label,
            input,
            h(
                'datalist',
                {id},
                names[field].map(value => h('option', {value})),
            ),
        );
    });
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>} The named controls' values.
 */
export function valuesOf(form) {
    return Object.fromEntries(
        [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]),
    );
}
