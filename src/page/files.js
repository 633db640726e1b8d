// Taking files from the owner. Wherever one is dropped, an address book goes to People, and anything else
// to the records. Files wait their turn, so none is lost.

import {h} from 'page/dom.js';
import {importContacts} from 'page/sorting.js';
import {recordFile} from 'page/records.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {'people'|'you'} Home The view that takes a file.
 */

/**
 * @param {Session} session
 * @param {FileList|null|undefined} list
 * @param {Home} usual For a file that is no vCard.
 */
async function take(session, list, usual) {
    for (const file of [...(list ?? [])]) {
        const start = await file.slice(0, 100).text();
        const isCard = /\.(vcf|vcard)$/i.test(file.name) || /^\s*BEGIN:VCARD/i.test(start);
        const home = isCard ? 'people' : usual;
        location.hash = home;
        (home === 'people' ? importContacts : recordFile)(session, file);
    }
}

/** @param {Session} session */
export function takeDrops(session) {
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
        event.preventDefault();
        take(session, event.dataTransfer?.files, location.hash === '#people' ? 'people' : 'you');
    });
}

/**
 * @param {Session} session
 * @param {string} label
 * @param {Home} home
 */
export function dropZone(session, label, home) {
    const input = h('input', {type: 'file', multiple: true, class: 'unseen'});
    const zone = h(
        'div',
        'drop',
        h('label', 'button', input, label),
        h('span', 'quiet', 'or drop it here'),
    );
    input.addEventListener('change', () =>
        take(session, input.files, home).then(() => (input.value = '')),
    );
    zone.addEventListener('dragover', () => zone.classList.add('over'));
    for (const type of ['dragleave', 'drop'])
        zone.addEventListener(type, () => zone.classList.remove('over'));
    return zone;
}
