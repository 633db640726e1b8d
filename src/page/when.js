// When a rule holds: at any time, or in hours that are painted on the week or typed to the minute.

import {Unfinished} from 'page/dialog.js';
import {button, fill, h, labelled} from 'page/dom.js';
import {legend} from 'page/figures.js';
import {ALWAYS, blocksOf, DAYS, spansOf} from 'page/regions.js';
import {post} from 'page/server.js';
import {WeekGrid} from 'page/week.js';
import {browserZone} from 'page/zones.js';

/** @typedef {import('page/regions.js').Block} Block */

export class WhenPanel {
    element = h('section', 'when');
    list = h('div', 'rows');
    /** @type {WeekGrid|null} */
    grid = null;
    /** @type {Place[]} */
    leftOut = [];

    /**
     * @param {import('page/session.js').Session} session
     * @param {Rule|null} rule
     * @param {import('page/evidence.js').Selection} selection
     * @param {() => void} changed
     */
    constructor(session, rule, selection, changed) {
        this.initial = rule?.hours ?? null;
        /** @type {Block[]|null} Null is any time, and leaves the week blank to be painted. */
        this.blocks = this.initial && blocksOf(this.initial);
        this.selection = selection;
        this.changed = changed;
        if (session.policy.zone === null) {
            this.askForZone(session);
        } else {
            this.drawWeek(session.policy.zone);
        }
    }

    /**
     * @param {boolean} whole Whether to give the hours even if they have not changed.
     * @returns {RuleDraft['when']}
     */
    value(whole) {
        if (this.blocks?.some(({from, to}) => Number.isNaN(from + to))) {
            throw new Unfinished('Finish typing the times.');
        }
        const week = this.blocks ? spansOf(this.blocks) : ALWAYS;
        if (week.length === 0) throw new Unfinished('Choose some hours, or else any time.');
        return whole || String(week) !== String(this.initial ?? ALWAYS) ? {week} : null;
    }

    /** @param {Place[]} places */
    exclude(places) {
        if (String(places.map(({name}) => name)) === String(this.leftOut.map(({name}) => name)))
            return;
        this.leftOut = places;
        this.grid?.exclude(places);
    }

    /** @param {import('page/session.js').Session} session */
    askForZone(session) {
        const zone = browserZone();
        const adopt = async () => {
            const {version} = session.policy;
            await session.revise(() => post('edit', {profile: {zone}, version}), 'Saved.');
            if (session.policy.zone !== null) this.drawWeek(session.policy.zone);
        };
        fill(
            this.element,
            h('h3', '', 'When'),
            h(
                'p',
                'note',
                'The rule holds at any time. To give it hours, the policy needs a time zone.',
            ),
            h('div', 'actions', button(`Use ${zone}`, adopt)),
        );
    }

    /** @param {string} zone */
    drawWeek(zone) {
        const grid = new WeekGrid(zone, this.selection).exclude(this.leftOut);
        this.grid = grid.makePaintable(() => {
            this.blocks = blocksOf(grid.spans);
            grid.blank = 'No hours';
            this.drawBlocks();
            this.changed();
        });
        fill(
            this.element,
            h('h3', '', 'When'),
            grid.element,
            legend(
                this.selection,
                this.leftOut.some(place => !place.box) ? {outside: 'Left out'} : {},
            ),
            this.list,
            h(
                'p',
                'quiet hint',
                'Drag to paint or erase hours. By keyboard: Space, then Shift and the arrows.',
            ),
        );
        this.drawBlocks();
        this.paint();
    }

    paint() {
        if (!this.grid) return;
        const typed = this.blocks?.filter(({from, to}) => !Number.isNaN(from + to));
        this.grid.blank = typed ? 'No hours' : 'At any time';
        this.grid.show(typed ? (this.initial ?? []) : [], spansOf(typed ?? []));
    }

    /** @param {Block[]|null} blocks */
    choose(blocks) {
        this.blocks = blocks;
        this.drawBlocks();
        this.paint();
        this.changed();
    }

    drawBlocks() {
        const office = () => ({days: [0, 1, 2, 3, 4], from: 9 * 60, to: 17 * 60});
        fill(
            this.list,
            this.blocks?.map(block => this.blockElement(block)),
            h(
                'div',
                'actions',
                button('Add hours', () => this.choose([...(this.blocks ?? []), office()])),
                this.blocks && button('Any time', () => this.choose(null)),
            ),
        );
    }

    /** @param {Block} block */
    blockElement(block) {
        const typed = () => {
            this.paint();
            this.changed();
        };
        const days = DAYS.map((name, day) => {
            const box = h('input', {type: 'checkbox', checked: block.days.includes(day)});
            box.addEventListener('change', () => {
                block.days = block.days
                    .filter(other => other !== day)
                    .concat(box.checked ? day : []);
                typed();
            });
            return h('label', 'choice', box, name);
        });
        /** @param {'from'|'to'} end */
        const clock = end => {
            const input = h('input', {type: 'time'});
            input.valueAsNumber = block[end] * 60000;
            input.addEventListener('input', () => {
                block[end] = Math.floor(input.valueAsNumber / 60000);
                typed();
            });
            return input;
        };
        const remove = () => this.choose((this.blocks ?? []).filter(other => other !== block));
        return h(
            'div',
            'block',
            h('div', {class: 'choices', role: 'group', 'aria-label': 'Days'}, days),
            h(
                'div',
                'fields',
                labelled('From', clock('from')),
                labelled('Until', clock('to')),
                button('×', remove, 'icon', 'Remove these hours'),
            ),
        );
    }
}
