// The files from which decisions and positions are recorded: how each was read, and taking one out again.

import {choiceControls} from 'page/choices.js';
import {openDialog} from 'page/dialog.js';
import {abridged, button, counted, fill, h} from 'page/dom.js';
import {get, messageOf, post, put} from 'page/server.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {{file: File, choices: Choice[], messages: string[], failed: boolean}} Reading
 */

/** @type {Map<string, Reading>} Those about which there is something to say, by their files' names. */
const readings = new Map();

/**
 * @param {Session} session
 * @param {File} file
 * @param {Choice[]} choices
 * @param {boolean} anew Whether first to take out what it gave when it was read otherwise.
 */
export function recordFile(session, file, choices = [], anew = false) {
    const read = async () => {
        session.announce(`Reading ${file.name}…`);
        if (anew) await post('unrecord', {name: file.name});
        const others = choices.filter(([name]) => name !== 'encoding');
        const reply = await put('records', await decoded(file, choices), others).catch(
            error => error,
        );
        const failed = reply instanceof Error;
        readings.set(file.name, {
            file,
            choices,
            messages: failed ? [reply.message] : reply.warnings,
            failed,
        });
        return /** @type {Error|Recorded} */ (reply);
    };
    return session.actInTurn(read, reply =>
        reply instanceof Error
            ? session.complain(reply)
            : session.announce(`Recorded ${holdings(reply) || 'nothing new'}.`),
    );
}

/**
 * @param {File} file
 * @param {Choice[]} choices
 */
async function decoded(file, choices) {
    const encoding = choices.find(([name]) => name === 'encoding')?.[1];
    return encoding
        ? new File([new TextDecoder(encoding).decode(await file.arrayBuffer())], file.name)
        : file;
}

/** @param {Recorded} recorded */
export function holdings({fixes, decisions}) {
    return [
        fixes > 0 && counted(fixes, 'position'),
        decisions > 0 && counted(decisions, 'decision'),
    ]
        .filter(Boolean)
        .join(' and ');
}

/**
 * What was amiss with the files that were given, and the choices that would put it right.
 * @param {Session} session
 */
export function readingNotes(session) {
    return [...readings.values()].flatMap(({file, choices, messages, failed}) =>
        messages.slice(0, 20).map(message => {
            /** @param {Choice} choice */
            const choose = choice =>
                recordFile(session, file, [...choices, choice], !failed && choice[0] !== 'again');
            return h(
                'div',
                'rows',
                h('p', failed ? 'error' : 'warnings', messageOf(message)),
                choiceControls(message, choose),
            );
        }),
    );
}

/** @param {Session} session */
export function fileList(session) {
    const list = h('ul', {class: 'listing', 'aria-label': 'Recorded files'});
    /** @param {Views['files'][0]} file */
    const row = file =>
        h(
            'li',
            '',
            h('div', '', h('p', '', file.name), h('p', 'quiet hint', holdings(file))),
            button('Remove', () => remove(session, file), '', `Remove ${file.name}`),
        );
    get('files').then(
        files => abridged(list, files, row, 10),
        error => fill(list, h('li', 'error', messageOf(error))),
    );
    return list;
}

/**
 * @param {Session} session
 * @param {Views['files'][0]} file
 */
function remove(session, file) {
    const {name} = file;
    const confirm = () => {
        dialog.close();
        readings.delete(name);
        session.actInTurn(
            () => post('unrecord', {name}),
            () => session.announce(`Removed ${name}.`),
        );
    };
    const effect =
        `tacit will no longer hold its ${holdings(file)}. Any decisions that it replaced count again. ` +
        'The rules stay as they are, and you can give the file again.';
    const dialog = openDialog(
        `Remove ${name}?`,
        [h('p', '', effect)],
        [],
        button('Remove', confirm, 'primary'),
    );
}
