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

/** What a draft started from has been changed by someone else. */
export class Overtaken extends Error {
    /**
     * @param {string} noun
     * @param {(() => void)|null} restart Null if nothing like it is left.
     */
    constructor(noun, restart) {
        super(
            `This ${noun} has been changed elsewhere, perhaps in a text editor, so this draft cannot be saved.`,
        );
        this.restart = restart;
    }
}

/**
 * @param {string} title
 * @param {Child[]} body Scrolls.
 * @param {Child[]} summary Stays in sight, above the buttons.
 * @param {HTMLButtonElement|null} confirm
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
                button(confirm ? 'Cancel' : 'Close', () => dialog.close()),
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
    #touched = false;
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
     * @param {object} [ways]
     * @param {string} [ways.present] What is so now, to be said while nothing has changed.
     * @param {(preview: Preview) => Child[]} [ways.queries] What else the owner should settle.
     * @param {(shown: Draft&{version: string}) => Promise<Done>} [ways.save] If that is more than an edit.
     * @param {string} [ways.lead] What to say once it is saved.
     */
    constructor(session, ways = {}) {
        this.session = session;
        this.ways = ways;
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
        this.session.addEventListener('change', this.#showAgain);
        /** @param {Event} event Escape, or a phone's Back, is too easily pressed to lose work by. */
        const holdOn = event => {
            if (!this.#touched || controls.length === 0) return;
            event.preventDefault();
            this.#preview(h('p', 'note', 'This is not saved yet. Cancel discards it.'));
        };
        dialog.addEventListener('cancel', holdOn);
        dialog.addEventListener('keydown', event => {
            if (event.key === 'Escape') holdOn(event);
            if (event.key === 'Enter' && event.target instanceof HTMLInputElement) this.#preview();
        });
        this.#preview();
        return new Promise(resolve =>
            dialog.addEventListener('close', () => {
                this.#withdraw();
                this.session.removeEventListener('change', this.#showAgain);
                resolve(dialog.returnValue === 'saved');
            }),
        );
    }

    /** To be called as soon as the draft differs. */
    changed = () => {
        this.#touched = true;
        this.#showAgain();
    };

    close() {
        this.#dialog?.close();
    }

    #showAgain = () => {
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
            if (change.idle)
                throw new Unfinished(`Nothing has changed yet. ${this.ways.present ?? ''}`);
            fill(
                this.#summary,
                remark,
                this.ways.queries?.(change),
                warnings(change, change.cautions),
                comparison(change),
                this.#dialog?.matches('.wide:not(.columns)') && gist(change),
            );
            fill(this.#outcome, consequences(change));
            this.#shown = {...draft, version: change.version};
            this.#save.textContent = this.#verb + (change.cautions.length > 0 ? ' anyway' : '');
            this.#save.disabled = this.#summary.querySelector('.unsettled') !== null;
        } catch (error) {
            if (number !== this.#previews) return;
            fill(
                this.#summary,
                remark,
                h('p', error instanceof Unfinished ? 'quiet' : 'error', messageOf(error)),
                error instanceof Overtaken &&
                    error.restart &&
                    button('Start again from what it is now', error.restart),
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
            const done = await (this.ways.save?.(shown) ?? post('edit', shown));
            this.#dialog?.close('saved');
            await this.session.revise(async () => done, this.ways.lead ?? 'Saved.');
        } catch (error) {
            await this.session.refresh();
            this.#preview(h('p', 'error', `Nothing was saved. ${messageOf(error)}.`));
        }
    }
}

/**
 * Saves a draft at once if nobody would gain or lose by it and there is nothing to settle. Otherwise it
 * shows all that first.
 * @param {Review} review
 * @param {string} title
 * @param {() => Draft} draft
 * @param {() => void} saved Runs before the page is drawn again.
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function propose(review, title, draft, saved = () => {}) {
    const {session, ways} = review;
    let isSaved = false;
    /** @param {Draft&{version: string}} shown */
    const save = async shown => {
        const done = await post('edit', shown);
        saved();
        isSaved = true;
        return done;
    };
    ways.save = save;
    try {
        const {gains, losses, caveats, weakens, kept, namesakes, version} = await post(
            'preview',
            draft(),
        );
        if ([gains, losses, caveats, weakens, kept, namesakes].some(list => list.length > 0)) {
            await review.open(title, 'Save', draft);
        } else {
            await session.revise(() => save({...draft(), version}), 'Saved.');
        }
    } catch (error) {
        session.complain(error);
    }
    return isSaved;
}
