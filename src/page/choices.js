// The program's messages advise flags, which are no use here. The page offers each choice itself.

import {button, form, h, labelled, suggesting} from 'page/dom.js';

/** A clause that advises a flag, or a mention of one within a clause. */
const ADVICE = /;[^;\n]* --[a-z].*?(?=\. [A-Z]|;|$)|(?: for| or|, as in) --[a-z][^;\n]*/gm;

const COLUMNS = [
    ...['decision', 'subject', 'action', 'target', 'resource', 'purpose'],
    ...['time', 'date', 'from', 'to', 'lat', 'lon', 'accuracy', 'device'],
];

let lists = 0;

/** @param {string} message */
export function withoutFlags(message) {
    return message.replace(ADVICE, '');
}

/**
 * @param {string} message About a file that was dropped.
 * @param {(choice: Choice) => void} choose Reads the file again.
 * @returns {HTMLElement[]} A control for each thing that the message advises.
 */
export function choiceControls(message, choose) {
    const cited = [...message.matchAll(/"([^"]*)"/g)].map(([, text]) => text);
    /** @param {...[string, Choice]} options */
    const buttons = (...options) =>
        h(
            'div',
            'actions',
            options.map(([label, choice]) => button(label, () => choose(choice))),
        );
    /**
     * @param {string} label
     * @param {(text: string) => Choice} choice
     * @param {import('page/dom.js').Child} lead
     */
    const typed = (label, choice, lead = null) => {
        const [input, list] = suggesting(`cited-${++lists}`, cited);
        const fields = h(
            'div',
            'fields',
            lead,
            labelled(label, input, list),
            h('button', '', 'Read it again'),
        );
        return form(() => choose(choice(input.value.trim())), fields);
    };

    /** @type {Record<string, (part: string) => HTMLElement>} */
    const controls = {
        dates: () =>
            buttons(
                ['The day is first', ['dates', 'dmy']],
                ['The month is first', ['dates', 'mdy']],
            ),
        again: () => buttons(['Record them all the same', ['again', 'true']]),
        encoding: () => buttons(['Read it as Western European text', ['encoding', 'windows-1252']]),
        zone: () => h('p', '', 'Save your time zone above, and give the file again.'),
        device: () => typed('Only the positions of this device', name => ['device', name]),
        attribute: () => typed('Keep this column as an attribute', name => ['attribute', name]),
        default: part =>
            part === 'decision'
                ? buttons(
                      ['All were allowed', ['default', part, 'allow']],
                      ['All were denied', ['default', part, 'deny']],
                  )
                : typed(`The ${part} of every row`, name => ['default', part, name]),
        column: part => {
            const role = h(
                'select',
                '',
                COLUMNS.map(name => h('option', {selected: name === part}, name)),
            );
            return typed(
                'is in the column (or none, if blank)',
                name => ['column', role.value, name],
                labelled('The', role),
            );
        },
    };
    const advised = [...message.matchAll(/ --([a-z]+)(?: ([a-z]+))?/g)].reverse();
    return [...new Map(advised.map(([, flag, part]) => [flag, part]))]
        .reverse()
        .flatMap(([flag, part]) => (Object.hasOwn(controls, flag) ? controls[flag](part) : []));
}
