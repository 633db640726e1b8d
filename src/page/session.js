// What the views share: the policy, the evidence, and the way to change them.

import {button, fill, h, part} from 'page/dom.js';
import {Evidence} from 'page/evidence.js';
import {get, messageOf, post} from 'page/server.js';
import {Hierarchy} from 'page/tree.js';

/** It sends `change` when there is something new to draw. */
export class Session extends EventTarget {
    /** @type {{policy: Policy, evidence: Evidence, hierarchy: Hierarchy}|null} */
    #loaded = null;
    #seen = '';
    #loading = Promise.resolve();
    /** @type {Promise<void>|null} */
    #acting = null;
    /** @type {Promise<Offers>|null} */
    #offers = null;
    #limit = 5;
    /** @type {number|null} The version that the notice offers to undo. */
    #noticed = null;

    /** @type {string|null} Why the policy cannot be shown. */
    trouble = null;
    /** @type {Record<string, string>} What has been typed or chosen, kept from view to view. */
    typed = {};
    /** @type {Waiting[]} */
    waiting = [];
    /** @type {(() => Promise<boolean>)|null} Saves what has been typed into the view, if it can. */
    unsaved = null;

    get #state() {
        if (!this.#loaded) throw new Error(this.trouble ?? 'The policy has not loaded.');
        return this.#loaded;
    }
    get policy() {
        return this.#state.policy;
    }
    get evidence() {
        return this.#state.evidence;
    }
    get hierarchy() {
        return this.#state.hierarchy;
    }

    /** The search for suggestions runs once for each policy and its evidence. */
    get offers() {
        this.#offers ??= get('offers', {limit: this.#limit}).catch(error => {
            this.#offers = null;
            throw error;
        });
        return this.#offers;
    }

    /** @returns {Promise<Visit[]>} */
    get visits() {
        return this.policy.recorded.fixes > 0 ? get('visits') : Promise.resolve([]);
    }

    offerMore() {
        this.#limit += 10;
        this.#offers = null;
        this.dispatchEvent(new Event('change'));
    }

    /** Whether there is anything to draw on a map. */
    get mapped() {
        return this.evidence.extent !== null || this.policy.places.some(place => place.box);
    }

    /** Whether the policy is about where its owner is, and not only about who may do what. */
    get located() {
        const {owner, names} = this.policy;
        return this.mapped || owner !== null || names.resource.includes('location');
    }

    /** Sends `waiting` if other requests wait for the owner than did before. */
    async lookForWaiting() {
        const waiting = await get('waiting').catch(() => this.waiting);
        if (JSON.stringify(waiting) === JSON.stringify(this.waiting)) return;
        this.waiting = waiting;
        this.dispatchEvent(new Event('waiting'));
    }

    /** Takes in what has changed, whether by this page, a text editor or another command. */
    refresh(regardless = false) {
        return (this.#loading = this.#loading.then(() => this.#load(regardless)));
    }

    /** @param {boolean} regardless */
    async #load(regardless) {
        let seen;
        try {
            const policy = await get('policy');
            seen = JSON.stringify(policy);
            if (seen !== this.#seen) {
                const known = this.#loaded?.evidence;
                const evidence =
                    known?.stamp === policy.stamp ? known : new Evidence(await get('evidence'));
                this.#loaded = {policy, evidence, hierarchy: new Hierarchy(policy.hierarchy)};
            }
            this.trouble = null;
        } catch (error) {
            seen = this.trouble = messageOf(error);
        }
        if (seen === this.#seen && !regardless) return;
        this.#seen = seen;
        this.#offers = null;
        const overtaken = this.#noticed !== null && this.#noticed !== this.#loaded?.policy.latest;
        if (overtaken || this.trouble || part('#notice .error')) this.dismiss();
        this.dispatchEvent(new Event('change'));
    }

    /**
     * Changes the workspace, and says how that went. A press during another action is ignored, since
     * the page that it was meant for is about to change.
     * @template Result
     * @param {() => Promise<Result>} action
     * @param {(result: Result) => void} tell
     */
    async act(action, tell) {
        if (this.#acting) return;
        const run = async () => {
            this.dismiss();
            try {
                const result = await action();
                await this.refresh(true);
                tell(result);
            } catch (error) {
                await this.refresh();
                this.complain(error);
            }
        };
        await (this.#acting = run().finally(() => (this.#acting = null)));
    }

    /**
     * As `act`, for what must not be lost: it waits its turn.
     * @template Result
     * @param {() => Promise<Result>} action
     * @param {(result: Result) => void} tell
     */
    async actInTurn(action, tell) {
        while (this.#acting) await this.#acting;
        await this.act(action, tell);
    }

    /**
     * Makes a version of the policy, and offers to undo just that version.
     * @param {() => Promise<Done>} action
     * @param {string} lead
     */
    revise(action, lead = '') {
        return this.act(action, ({summary, latest}) => {
            if (latest === null) return this.announce('Nothing has changed.');
            const current = !this.trouble && latest === this.policy.latest;
            this.announce(`${lead} ${summary}`.trim(), current ? () => this.undo(latest) : null);
            this.#noticed = latest;
        });
    }

    /** @param {number} latest */
    undo(latest) {
        return this.act(
            () => post('undo', {latest}),
            ({summary}) => this.announce(String(summary)),
        );
    }

    /** @param {string} id Of a suggestion that was set aside. */
    reconsider(id) {
        return this.act(
            () => post('reconsider', {id}),
            ({summary}) => this.announce(`It may be suggested again. ${summary}`),
        );
    }

    /**
     * @param {string} text
     * @param {(() => unknown)|null} undo
     */
    announce(text, undo = null, style = '') {
        this.#noticed = null;
        fill(
            part('#notice'),
            h(
                'div',
                style,
                h('span', '', text),
                undo && button('Undo', undo, 'link'),
                button('×', () => this.dismiss(), 'icon', 'Dismiss'),
            ),
        );
    }

    /** @param {unknown} error */
    complain(error) {
        this.announce(messageOf(error), null, 'error');
    }

    dismiss() {
        this.#noticed = null;
        fill(part('#notice'));
    }

    /**
     * Gives a control back what it held when its view was last shown.
     * @template {HTMLInputElement|HTMLTextAreaElement} Control
     * @param {string} key
     * @param {Control} control
     */
    remember(key, control) {
        control.value = this.typed[key] ?? control.value;
        control.addEventListener('input', () => (this.typed[key] = control.value));
        return control;
    }
}
