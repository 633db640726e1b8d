// Where a rule holds: the places that it is inside, and those that it leaves out. One of them at a
// time has handles on the map.

import {Unfinished} from 'page/dialog.js';
import {button, fill, h, labelled} from 'page/dom.js';
import {BoxHandles} from 'page/handles.js';
import {PlaceMap} from 'page/map.js';
import {corners, squareAround, wrapped} from 'page/regions.js';

/**
 * @typedef {import('page/session.js').Session} Session
 * @typedef {import('page/evidence.js').Selection} Selection
 * @typedef {object} Row With no place and no box, it is anywhere.
 * @property {Side} side
 * @property {Place|null} place
 * @property {Box|null} box
 * @property {string} name
 */

const NEW_BOX_METRES = 300;
/** @type {Record<Side, string>} */
const LABELS = {inside: 'Place', outside: 'Except', exception: 'Denied at'};

/**
 * @param {Side} side
 * @param {Place|null} place
 * @returns {Row}
 */
function rowOf(side, place) {
    return {side, place, box: place?.box ?? null, name: place?.named ? place.name : ''};
}

export class WherePanel {
    /**
     * @param {Session} session
     * @param {Rule|null} rule
     * @param {Selection} selection
     * @param {() => void} changed
     */
    static ofRule(session, rule, selection, changed) {
        const inside = rule?.inside.filter(place => place.box) ?? [];
        const rows = [
            ...(inside.length > 0 ? inside : [null]).map(place => rowOf('inside', place)),
            ...(rule?.outside ?? []).map(place => rowOf('outside', place)),
            ...(rule?.exceptions ?? []).map(place => rowOf('exception', place)),
        ];
        return new WherePanel(session, rows, selection, changed, false);
    }

    /**
     * @param {Session} session
     * @param {Place|null} place
     * @param {{name: string, box: Box}|null} proposal
     * @param {() => void} changed
     */
    static ofPlace(session, place, proposal, changed) {
        const row = {...rowOf('inside', place), ...proposal};
        const panel = new WherePanel(session, [row], session.evidence.select([]), changed, true);
        row.box ??= panel.newBox();
        panel.activate(row);
        return panel;
    }

    /** @type {PlaceMap|null} */
    map = null;
    /** @type {Row|null} */
    active = null;
    layer = L.layerGroup();
    list = h('div', 'rows');
    name = h('input', {autocomplete: 'off', autocapitalize: 'none'});

    /**
     * @param {Session} session
     * @param {Row[]} rows
     * @param {Selection} selection
     * @param {() => void} changed
     * @param {boolean} alone It is for a place on its own, which must have a name.
     */
    constructor(session, rows, selection, changed, alone) {
        this.session = session;
        this.rows = rows;
        this.own = rows.flatMap(({place}) => place ?? []);
        this.changed = changed;
        this.alone = alone;
        this.initial = JSON.stringify(this.drafts(false));
        this.handles = new BoxHandles(box => {
            if (this.active && box) this.active.box = box;
            changed();
        });
        this.name.addEventListener('input', () => {
            if (this.active) this.active.name = this.name.value.trim();
            changed();
        });
        this.details = h(
            'div',
            'active',
            labelled(alone ? 'Name' : 'Name of this place', this.name),
            this.handles.element,
        );
        const figure = PlaceMap.figure('Map with the place to edit', map => {
            this.map = map;
            map.frame([session.evidence.extent, ...session.policy.places.map(place => place.box)]);
            map.addSurroundings(session, selection);
            this.layer.addTo(map.leaflet);
            this.handles.attach(map);
            map.leaflet.on(
                'click',
                ({latlng}) => this.active?.place === null && this.handles.centre(latlng),
            );
            this.activate(this.active);
        });
        this.element = h(
            'section',
            'where',
            !alone && h('h3', '', 'Where'),
            !alone && this.list,
            figure,
            this.details,
        );
        this.activate(rows[0]);
    }

    get leftOut() {
        return this.rows.flatMap(({side, place}) => (side === 'outside' && place ? [place] : []));
    }

    /**
     * @param {boolean} whole Whether to give them even if they have not changed.
     * @returns {PlaceDraft[]|null}
     */
    value(whole) {
        if (this.handles.problem) throw new Error(this.handles.problem);
        if (this.alone && !this.rows[0].name && this.rows[0].place?.named !== false) {
            throw new Unfinished('Give the place a name.');
        }
        const drafts = this.drafts(true);
        return whole || JSON.stringify(drafts) !== this.initial ? drafts : null;
    }

    /**
     * @param {boolean} edited
     * @returns {PlaceDraft[]}
     */
    drafts(edited) {
        return this.rows
            .filter(({place, box}) => place || (edited && box))
            .map(({side, place, box, name}) => ({
                side,
                name: place?.name ?? null,
                ...(name && name !== place?.name && {rename: name}),
                ...(box && String(box) !== String(place?.box) && {box}),
            }));
    }

    /** A small one, where the owner often is and no place is yet. */
    newBox() {
        const {evidence, policy} = this.session;
        const named = policy.places.flatMap(({named, box}) => (named && box ? [box] : []));
        const middle = this.map ? wrapped(this.map.leaflet.getCenter()) : null;
        const first = named[0] && /** @type {Position} */ (corners(named[0])[1]);
        return squareAround(evidence.busiest(named) ?? middle ?? first ?? [0, 0], NEW_BOX_METRES);
    }

    /** @param {Row|null} row */
    activate(row) {
        this.active = row?.box ? row : null;
        this.details.hidden = !this.active;
        this.name.value = this.active?.name ?? '';
        this.drawRows();
        this.layer.clearLayers();
        for (const {side, box} of this.rows.filter(other => other !== this.active)) {
            const className = `box ${side === 'inside' ? 'kept' : 'outside'}`;
            if (box) L.rectangle(corners(box), {className, interactive: false}).addTo(this.layer);
        }
        if (this.active) this.map?.frame([this.active.box], 56);
        this.handles.show(this.active?.box ?? null, this.active?.side !== 'inside');
    }

    drawRows() {
        const focused = [...this.list.querySelectorAll('select')].findIndex(
            select => select === document.activeElement,
        );
        const except = () => {
            this.rows.push({...rowOf('outside', null), box: this.newBox()});
            this.activate(this.rows[this.rows.length - 1]);
            this.changed();
        };
        fill(
            this.list,
            this.rows.map(row => this.rowElement(row)),
            button('Leave a place out', except, 'link'),
        );
        this.list.querySelectorAll('select')[focused]?.focus();
    }

    /** @param {Row} row */
    rowElement(row) {
        const named = this.session.policy.places.filter(
            place => place.named && place.box && !place.week,
        );
        const own = this.own.filter(place => place.box || row.side !== 'inside');
        const places = [...new Map([...own, ...named].map(place => [place.name, place])).values()];
        const anywhere = row === this.rows[0] ? ['Anywhere'] : [];
        const select = h(
            'select',
            {disabled: row.side === 'exception'},
            [...anywhere, ...places.map(titleOf), 'Draw a new area'].map(text =>
                h('option', '', text),
            ),
        );
        const index = places.findIndex(place => place.name === row.place?.name);
        select.selectedIndex = row.place
            ? anywhere.length + index
            : row.box
              ? select.length - 1
              : 0;
        select.addEventListener('change', () => {
            Object.assign(
                row,
                rowOf(row.side, places[select.selectedIndex - anywhere.length] ?? null),
            );
            if (select.selectedIndex === select.length - 1) row.box = this.newBox();
            this.activate(row);
            this.changed();
        });
        const remove = () => {
            this.rows.splice(this.rows.indexOf(row), 1);
            this.activate(this.rows[0]);
            this.changed();
        };
        const label =
            row.side === 'inside' && anywhere.length === 0 ? 'And also' : LABELS[row.side];
        return h(
            'div',
            'fields',
            labelled(label, select),
            row.box && row !== this.active && button('Move', () => this.activate(row)),
            row !== this.rows[0] && row.side !== 'exception' && button('Remove', remove),
        );
    }
}

/** @param {Place} place */
function titleOf({named, title, caption, box}) {
    return named ? title : box ? caption : title;
}
