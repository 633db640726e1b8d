// A grid of the week by the hour: what is covered, what changes, and the decisions of each hour.

import {counted, fill, h} from 'page/dom.js';
import {ARROWS} from 'page/handles.js';
import {DAYS, HOURS_A_WEEK, minutesOf, runs} from 'page/regions.js';

/** By whether a minute is covered before (1) and after (2), unless it is left out (4). */
const STATES = ['', 'removed', 'added', 'kept', 'outside'];
const WORDS = ['', 'removed', 'added', 'covered', 'left out'];

export class WeekGrid {
    /**
     * @param {string|null} zone
     * @param {import('page/evidence.js').Selection} selection
     */
    constructor(zone, selection) {
        this.selection = selection;
        this.busiest = Math.max(1, ...selection.allow.hourly, ...selection.deny.hourly);
        this.before = this.after = this.excluded = minutesOf([]);
        /** What to say if nothing is covered. */
        this.blank = 'No hours';
        this.cells = Array.from({length: HOURS_A_WEEK}, () => h('td'));
        this.total = h('span');
        const hours = [0, 3, 6, 9, 12, 15, 18, 21].map(hour =>
            h('th', {scope: 'colgroup', colspan: 3}, `${hour}:00`),
        );
        const days = DAYS.map((name, day) =>
            h('tr', '', h('th', {scope: 'row'}, name), this.cells.slice(24 * day, 24 * day + 24)),
        );
        this.element = h(
            'table',
            'week',
            h('caption', '', this.total, h('span', 'quiet', zone?.replaceAll('_', ' ') ?? 'UTC')),
            h('thead', '', h('tr', '', h('td'), hours)),
            h('tbody', '', days),
        );
    }

    /**
     * @param {Span[]} before
     * @param {Span[]} after
     */
    show(before, after = before) {
        [this.before, this.after] = [before, after].map(minutesOf);
        this.redraw();
        return this;
    }

    /** @param {Place[]} places Those that are only hours are drawn as left out. */
    exclude(places) {
        this.excluded = minutesOf(places.flatMap(place => (place.box ? [] : (place.week ?? []))));
        this.redraw();
        return this;
    }

    get spans() {
        return runs(this.after);
    }

    redraw() {
        const states = this.before.map((was, minute) =>
            this.excluded[minute] ? 4 : was + 2 * this.after[minute],
        );
        this.cells.forEach((_, hour) =>
            this.drawCell(hour, states.subarray(60 * hour, 60 * hour + 60)),
        );
        const [was, is] = [this.before, this.after].map(
            minutes =>
                minutes.reduce((sum, on, minute) => sum + (this.excluded[minute] ? 0 : on), 0) / 60,
        );
        const change = was === is || was === 0 ? '' : `, from ${Number(was.toFixed(2))}`;
        const amount = is === HOURS_A_WEEK ? 'All week' : `${counted(is, 'hour')} a week`;
        this.total.textContent = is + was === 0 ? this.blank : amount + change;
    }

    /**
     * @param {number} hour
     * @param {Uint8Array} states
     */
    drawCell(hour, states) {
        const cell = this.cells[hour];
        const notes = [];
        const children = runs(states).map(([from, to]) => {
            const state = STATES[states[from]];
            const bar = h('i', state);
            bar.style.left = `${from / 0.6}%`;
            bar.style.width = `${(to - from) / 0.6}%`;
            const words = WORDS[states[from]];
            notes.push(to - from === 60 ? words : `${counted(to - from, 'minute')} ${words}`);
            return bar;
        });
        for (const [effect, words] of /** @type {const} */ ([
            ['allow', 'allowed'],
            ['deny', 'denied'],
        ])) {
            const count = this.selection[effect].hourly[hour];
            if (count === 0) continue;
            const mark = h('b', `mark ${effect}`);
            mark.style.setProperty('--size', `${5 + 4 * Math.sqrt(count / this.busiest)}px`);
            children.push(mark);
            notes.push(`${count} ${words}`);
        }
        fill(cell, children);
        cell.title = [`${DAYS[Math.floor(hour / 24)]} ${hour % 24}:00`, ...notes].join(', ');
        if (cell.hasAttribute('tabindex')) {
            cell.setAttribute('aria-selected', String(this.covers(hour)));
        }
    }

    /** @param {number} hour */
    covers(hour) {
        return this.after.subarray(60 * hour, 60 * hour + 60).every(Boolean);
    }

    /**
     * Lets the owner paint blocks of days and hours, by dragging or with Space and Shift+arrows.
     * A stroke erases if it starts on an hour that is covered.
     * @param {() => void} changed Is called for every hour that a stroke reaches.
     */
    makePaintable(changed) {
        const table = this.element;
        table.setAttribute('role', 'grid');
        table.setAttribute('aria-multiselectable', 'true');
        this.cells.forEach((cell, hour) => (cell.tabIndex = hour === 0 ? 0 : -1));

        /** @type {((to: number) => void)|null} */
        let stroke = null;
        /** @param {EventTarget|null} target */
        const hourOf = target => this.cells.findIndex(cell => cell === target);
        /** @param {number} hour */
        const focus = hour => {
            this.cells.forEach((cell, other) => (cell.tabIndex = other === hour ? 0 : -1));
            this.cells[hour].focus();
        };

        table.addEventListener('pointerdown', event => {
            const hour = hourOf(event.target);
            if (hour < 0 || event.button !== 0) return;
            event.preventDefault();
            table.setPointerCapture(event.pointerId);
            focus(hour);
            stroke = this.startStroke(hour);
            changed();
        });
        table.addEventListener('pointermove', event => {
            if (!table.hasPointerCapture(event.pointerId)) return;
            const hour = hourOf(document.elementFromPoint(event.clientX, event.clientY));
            if (hour < 0) return;
            stroke?.(hour);
            changed();
        });
        table.addEventListener('lostpointercapture', () => (stroke = null));
        table.addEventListener('keydown', event => {
            const hour = hourOf(event.target);
            const arrow = ARROWS[event.key];
            if (hour < 0 || !(arrow || event.key === ' ')) return;
            event.preventDefault();
            if (arrow) {
                const day = Math.max(0, Math.min(6, Math.floor(hour / 24) + arrow[1]));
                const next = 24 * day + Math.max(0, Math.min(23, (hour % 24) + arrow[0]));
                stroke = event.shiftKey ? (stroke ?? this.startStroke(hour)) : null;
                stroke?.(next);
                focus(next);
            } else {
                stroke = this.startStroke(hour);
            }
            if (stroke) changed();
        });
        return this;
    }

    /**
     * Paints or erases an hour.
     * @param {number} start
     * @returns {(to: number) => void} Stretches the stroke to the block between two hours.
     */
    startStroke(start) {
        const beneath = this.after;
        const paint = this.covers(start) ? 0 : 1;
        /** @param {number} end */
        const stretch = end => {
            const days = [start, end].map(hour => Math.floor(hour / 24));
            const hours = [start % 24, end % 24];
            this.after = beneath.slice();
            for (let day = Math.min(...days); day <= Math.max(...days); ++day) {
                this.after.fill(
                    paint,
                    60 * (24 * day + Math.min(...hours)),
                    60 * (24 * day + Math.max(...hours) + 1),
                );
            }
            this.redraw();
        };
        stretch(start);
        return stretch;
    }
}
