// The versions of the policy: what each changed, and the ways back.

import {comparison, consequences, warnings} from 'page/change.js';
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
    const undo = () => goTo(session, 'undo', latest, 'Undo this?', () => session.undo(latest));
    const redo = () =>
        goTo(session, 'redo', latest, 'Redo this?', () =>
            session.revise(() => post('redo', {latest})),
        );
    /** @param {Versions['history'][0]} event */
    const row = ({version, time, summary, rejected}) =>
        h(
            'li',
            '',
            h(
                'b',
                'number',
                version !== null && `Version ${version}`,
                version === latest && !session.trouble && h('span', 'tag', 'In force'),
            ),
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
                        button('Undo', undo, '', `Undo version ${version}`),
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
function differences({change, lines}) {
    const text = [
        ...lines.removed.map(line => `- ${line}`),
        ...lines.added.map(line => `+ ${line}`),
    ];
    return [
        ...(change
            ? [warnings(change), comparison(change), consequences(change)]
            : [
                  h(
                      'p',
                      'note',
                      'One of the two versions does not load, so here is only their text.',
                  ),
              ]),
        text.length > 0 &&
            h(
                'details',
                {class: 'source', open: !change},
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
function restore(session, {latest}, number) {
    /** @param {string|undefined} version */
    const confirm = version => session.revise(() => post('restore', {latest, number, version}));
    return goTo(session, number, latest, `Restore version ${number}?`, confirm);
}

/**
 * Shows what going to another version would do. An undo or a redo by which nobody gains is just done.
 * @param {Session} session
 * @param {number|'undo'|'redo'} to
 * @param {number} latest
 * @param {string} title Its first word is the button's.
 * @param {(version: string|undefined) => unknown} confirm
 */
async function goTo(session, to, latest, title, confirm) {
    try {
        const found = await get('comparison', {from: latest, to});
        const {gains = [], weakens = [], caveats = [], version} = found.change ?? {};
        if (typeof to === 'string' && [...gains, ...weakens, ...caveats].length === 0) {
            confirm(version);
            return;
        }
        const agree = button(
            title.split(' ')[0],
            () => (dialog.close(), confirm(version)),
            'primary',
        );
        const dialog = openDialog(title, differences(found), [], agree);
    } catch (error) {
        session.complain(error);
    }
}
