// The versions of the policy: what each changed, and the ways back.

import {sentenceChanges} from 'page/change.js';
import {openDialog} from 'page/dialog.js';
import {abridged, button, fill, h, heading} from 'page/dom.js';
import {get, live, messageOf, post} from 'page/server.js';

/** @typedef {import('page/session.js').Session} Session */

/** @param {Session} session */
export function historyView(session) {
    const lead =
        'Every version is kept, whether it was made here, by a command or in a text editor.';
    return [heading('History', lead), versionList(session, session.policy)];
}

/**
 * What stands in for every view while the files do not load.
 * @param {Session} session
 */
export async function troubleView(session) {
    const versions = await get('history').catch(() => null);
    const working = versions && versions.working !== versions.latest ? versions.working : null;
    return [
        heading(
            'The policy cannot be read',
            versions ? 'Put this right in a text editor, or go back to an earlier version.' : '',
            versions &&
                working !== null &&
                button(
                    `Go back to version ${working}`,
                    () => restore(session, versions, working),
                    'primary',
                ),
            button('Try again', () => session.refresh(true)),
        ),
        h('pre', 'error', session.trouble),
        versions && versionList(session, versions),
    ];
}

/**
 * @param {Session} session
 * @param {Versions} versions
 */
function versionList(session, versions) {
    const {history, latest, standing, undoable, redoable} = versions;
    const redo = () => session.revise(() => post('redo', {latest}));
    /** @param {Versions['history'][0]} event */
    const row = ({version, time, summary, rejected}) =>
        h(
            'li',
            '',
            h('b', 'number', version !== null && `Version ${version}`),
            h(
                'div',
                '',
                h('p', '', summary),
                h('time', 'quiet', time),
                live && version !== null && version > 1 && changeOf(version),
            ),
            live &&
                h(
                    'div',
                    'actions',
                    rejected !== null &&
                        button('Suggest again', () => session.reconsider(rejected)),
                    version === latest && redoable && button('Redo', redo),
                    version === standing &&
                        undoable &&
                        button('Undo', () => session.undo(latest), '', `Undo version ${version}`),
                    version !== null &&
                        version !== latest &&
                        version !== standing &&
                        button(
                            'Restore',
                            () => restore(session, versions, version),
                            '',
                            `Restore version ${version}`,
                        ),
                ),
        );
    return abridged(h('ol', 'card history'), history, row, 100);
}

/** @param {number} version */
function changeOf(version) {
    const body = h('div', 'outcome');
    const details = h('details', '', h('summary', 'quiet', 'What changed'), body);
    const load = () =>
        get('comparison', {from: version - 1, to: version}).then(
            found => fill(body, differences(found)),
            error => fill(body, h('p', 'error', messageOf(error))),
        );
    details.addEventListener('toggle', load, {once: true});
    return details;
}

/** @param {Comparison} comparison */
function differences({loads, removed, added, remarks, lines}) {
    const text = [
        ...lines.removed.map(line => `- ${line}`),
        ...lines.added.map(line => `+ ${line}`),
    ];
    const silent = removed.length + added.length + remarks.length === 0;
    return [
        !loads &&
            h('p', 'note', 'One of the two versions does not load, so here is only their text.'),
        loads &&
            (silent
                ? h('p', 'quiet', 'The rules read the same.')
                : sentenceChanges(removed, added, remarks)),
        text.length > 0 &&
            h(
                'details',
                {class: 'source', open: !loads},
                h('summary', '', 'In Prolog'),
                h('pre', {tabindex: 0}, text.join('\n')),
            ),
    ];
}

/**
 * @param {Session} session
 * @param {Versions} versions
 * @param {number} number
 */
async function restore(session, {latest}, number) {
    try {
        const found = await get('comparison', {from: latest, to: number});
        const confirm = () => {
            dialog.close();
            session.revise(() => post('restore', {latest, number}));
        };
        const dialog = openDialog(
            `Restore version ${number}?`,
            differences(found),
            [],
            button('Restore', confirm, 'primary'),
        );
    } catch (error) {
        session.complain(error);
    }
}
