// The dialog in which the owner sees what a change would do, and then agrees to it. It can save only
// the draft that it has just shown, and only to the files that it was worked out for.

import {comparison, consequences, gist, warnings} from 'page/change.js';
import {button, fill, h} from 'page/dom.js';
import {sweepMaps} from 'page/map.js';
import {messageOf, post} from 'page/server.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {import('page/dom.js').Child} Child
 */

/** A draft is not yet complete. The message says what it lacks. */
export class Unfinished extends Error {}

/**
 * @param {string} title
 * @param {Child[]} body Scrolls.
 * @param {Child[]} summary Stays in sight, above the buttons.
 * @param {HTMLButtonElement} confirm
 */
export function openDialog(title, body, summary, confirm, style = '') {
    /** @type {HTMLDialogElement} */
    const dialog = h(
        'dialog',
        {class: style, 'aria-labelledby': 'dialog-title'},
        h('div', 'body', h('h2', {id: 'dialog-title', tabindex: -1, autofocus: true}, title), body),
        h(
            'footer',
            '',
            summary,
            h(
                'div',
                'actions',
                button('Cancel', () => dialog.close()),
                confirm,
            ),
        ),
    );
    dialog.addEventListener('close', () => {
        dialog.remove();
        sweepMaps();
    });
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

export class Review {
    /** @type {(Draft&{version: string})|null} */
    #shown = null;
    #previews = 0;
    #timer = 0;
    #verb = '';
    /** @type {() => Draft} */
    #draft = () => ({});
    #summary = h('div', {class: 'summary', 'aria-live': 'polite'});
    #outcome = h('div', 'outcome');
    #save = button('', () => this.#commit(), 'primary');
    /** @type {HTMLDialogElement|null} */
    #dialog = null;

    /**
     * @param {Session} session
     * @param {string} present What is so now, to be said while nothing has changed.
     */
    constructor(session, present = '') {
        this.present = present;
        this.session = session;
    }

    /**
     * @param {string} title
     * @param {string} verb
     * @param {() => Draft} draft May throw Unfinished.
     * @param {Child[]} controls
     * @returns {Promise<boolean>} Whether it was saved.
     */
    open(title, verb, draft, controls = []) {
        this.#verb = this.#save.textContent = verb;
        this.#draft = draft;
        // An editor has the outcome beside it if there is room, and otherwise its gist below it.
        const style =
            controls.length === 0
                ? ''
                : matchMedia('(min-width: 75rem)').matches
                  ? 'wide columns'
                  : 'wide';
        const told = [this.#summary, this.#outcome];
        const inFooter = {'': 0, wide: 1, 'wide columns': 2}[style];
        const dialog = openDialog(
            title,
            [...controls, ...told.slice(inFooter)],
            told.slice(0, inFooter),
            this.#save,
            style,
        );
        this.#dialog = dialog;
        this.session.dismiss();
        this.session.addEventListener('change', this.changed);
        dialog.addEventListener('keydown', event => {
            if (event.key === 'Enter' && event.target instanceof HTMLInputElement) this.#preview();
        });
        this.#preview();
        return new Promise(resolve =>
            dialog.addEventListener('close', () => {
                this.#withdraw();
                this.session.removeEventListener('change', this.changed);
                resolve(dialog.returnValue === 'saved');
            }),
        );
    }

    /** To be called as soon as the draft differs. */
    changed = () => {
        this.#withdraw();
        this.#timer = setTimeout(() => this.#preview(), 150);
    };

    #withdraw() {
        clearTimeout(this.#timer);
        this.#shown = null;
        this.#save.disabled = true;
        this.#summary.ariaBusy = this.#outcome.ariaBusy = 'true';
        return ++this.#previews;
    }

    /** @param {Child} remark */
    async #preview(remark = null) {
        const number = this.#withdraw();
        try {
            const draft = this.#draft();
            const change = await post('preview', draft);
            if (number !== this.#previews) return;
            if (change.idle) throw new Unfinished(`Nothing has changed yet. ${this.present}`);
            fill(
                this.#summary,
                remark,
                warnings(change, change.cautions),
                comparison(change),
                this.#dialog?.matches('.wide:not(.columns)') && gist(change),
            );
            fill(this.#outcome, consequences(change));
            this.#shown = {...draft, version: change.version};
            this.#save.textContent = this.#verb + (change.cautions.length > 0 ? ' anyway' : '');
            this.#save.disabled = false;
        } catch (error) {
            if (number !== this.#previews) return;
            fill(
                this.#summary,
                h('p', error instanceof Unfinished ? 'quiet' : 'error', messageOf(error)),
            );
            fill(this.#outcome);
        }
        this.#summary.ariaBusy = this.#outcome.ariaBusy = 'false';
    }

    async #commit() {
        const shown = this.#shown;
        if (!shown) return;
        this.#withdraw();
        try {
            const done = await post('edit', shown);
            this.#dialog?.close('saved');
            await this.session.revise(async () => done, 'Saved.');
        } catch (error) {
            await this.session.refresh();
            this.#preview(h('p', 'error', `Nothing was saved. ${messageOf(error)}.`));
        }
    }
}

/**
 * Saves a draft at once if nobody would gain or lose by it, and otherwise shows who would.
 * @param {Session} session
 * @param {string} title
 * @param {Draft} draft
 * @param {() => void} saved Runs before the page is drawn again.
 */
export async function propose(session, title, draft, saved = () => {}) {
    try {
        const {gains, losses, caveats, version} = await post('preview', draft);
        if (gains.length + losses.length + caveats.length > 0) {
            if (await new Review(session).open(title, 'Save', () => draft)) saved();
        } else {
            const edit = () => post('edit', {...draft, version}).then(done => (saved(), done));
            await session.revise(edit, 'Saved.');
        }
    } catch (error) {
        session.complain(error);
    }
}
