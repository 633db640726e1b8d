// Taking files from the owner.

import {h} from 'page/dom.js';

// A file that is dropped beside its target would otherwise take the place of the page.
for (const type of ['dragover', 'drop']) addEventListener(type, event => event.preventDefault());

/**
 * @param {string} label
 * @param {(files: File[]) => Promise<unknown>} take
 */
export function dropZone(label, take) {
    const input = h('input', {type: 'file', multiple: true, class: 'unseen'});
    const status = h('span', 'quiet', 'or drop it here');
    const zone = h('div', 'drop', h('label', 'button', input, label), status);
    /** @param {FileList|null|undefined} list */
    async function read(list) {
        const files = [...(list ?? [])];
        if (files.length === 0) return;
        status.textContent = `Reading ${files.map(file => file.name).join(', ')}…`;
        await take(files);
        status.textContent = 'or drop it here';
        input.value = '';
    }
    input.addEventListener('change', () => read(input.files));
    zone.addEventListener('dragover', () => zone.classList.add('over'));
    zone.addEventListener('dragleave', () => zone.classList.remove('over'));
    zone.addEventListener('drop', event => {
        zone.classList.remove('over');
        read(event.dataTransfer?.files);
    });
    return zone;
}
