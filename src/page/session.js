// What the views share: the policy, the evidence, and the way to change them.

import {button, fill, h, part} from 'page/dom.js';
import {Evidence} from 'page/evidence.js';
import {get, messageOf, post} from 'page/server.js';
import {Hierarchy} from 'page/tree.js';

export class Session {
    /** @param {() => void} render Draws the page again. */
    static async open(render) {
        const evidence = new Evidence(await get('evidence'));
        return new Session(await get('policy'), evidence, render);
    }

    /**
     * @param {Policy} policy
     * @param {Evidence} evidence
     * @param {() => void} render
     */
    constructor(policy, evidence, render) {
        this.policy = policy;
        this.hierarchy = new Hierarchy(policy.hierarchy);
        this.evidence = evidence;
        this.render = render;
        this.busy = false;
        /** @type {Promise<Suggestion[]>|null} */
        this.pending = null;
    }

    /** The search for suggestions runs once for each policy and its evidence. */
    get suggestions() {
        return (this.pending ??= get('suggestions'));
    }

    /** Whether there is anything to draw on a map. */
    get mapped() {
        return this.evidence.extent !== null || this.policy.places.some(place => place.box);
    }

    /** @param {Policy} policy */
    async adopt(policy) {
        if (policy.stamp !== this.evidence.stamp) {
            this.evidence = new Evidence(await get('evidence'));
            policy = await get('policy');
        }
        this.policy = policy;
        this.hierarchy = new Hierarchy(policy.hierarchy);
        this.pending = null;
        this.render();
    }

    /** Takes in what a text editor or another command has done meanwhile. */
    async refresh() {
        if (this.busy) return;
        const known = this.policy;
        try {
            const policy = await get('policy');
            const differs =
                policy.version !== known.version ||
                policy.stamp !== known.stamp ||
                policy.history.length !== known.history.length;
            if (differs && this.policy === known) await this.adopt(policy);
        } catch (error) {
            complain(error);
        }
    }

    /**
     * Changes the workspace, one action at a time, and says how that went.
     * @param {() => Promise<Policy>} action
     * @param {string} done
     */
    async act(action, done, undoable = true) {
        if (this.busy) return;
        this.busy = true;
        try {
            await this.adopt(await action());
            announce(done, undoable && button('Undo', () => this.undo(), 'link'));
        } catch (error) {
            complain(error);
            this.busy = false;
            await this.refresh();
        }
        this.busy = false;
    }

    undo() {
        return this.act(() => post('undo', {version: this.policy.version}), 'Undone.', false);
    }
}

/**
 * @param {string} text
 * @param {import('page/dom.js').Child} offer
 */
export function announce(text, offer = null, style = '') {
    const notice = part('#notice');
    const dismiss = h(
        'button',
        {type: 'button', class: 'link', 'aria-label': 'Dismiss', click: () => fill(notice)},
        '×',
    );
    fill(notice, h('div', style, h('span', '', text), offer, dismiss));
}

/** @param {unknown} error */
export function complain(error) {
    announce(messageOf(error), null, 'error');
}
