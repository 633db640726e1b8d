// A box that can be dragged whole or by an edge, moved by the arrow keys, or typed.

import {capitalised, h, labelled} from 'page/dom.js';
import {centreOf, corners, wrapped} from 'page/regions.js';

/** In the order of a Box. */
const EDGES = ['south', 'west', 'north', 'east'];
const WHOLE = EDGES.length;

/** @type {Record<string, [number, number]|undefined>} */
export const ARROWS = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

export class BoxHandles {
    /** @type {import('page/map.js').PlaceMap|null} */
    map = null;
    /** @type {Box|null} */
    box = null;
    /** @type {string|null} Why the typed edges make no box. */
    problem = null;
    layer = L.layerGroup();
    /** @type {L.Rectangle|null} */
    outline = null;
    /** @type {L.Marker[]} One for each edge, and then one for the whole. */
    handles = [];
    inputs = EDGES.map(() => h('input', {type: 'number', step: 'any', input: () => this.typed()}));
    element = h(
        'details',
        '',
        h('summary', 'quiet', 'Coordinates'),
        h(
            'div',
            'edges',
            this.inputs.map((input, edge) => labelled(capitalised(EDGES[edge]), input)),
        ),
    );

    /** @param {(box: Box|null) => void} changed Gets null while there is a problem. */
    constructor(changed) {
        this.changed = changed;
    }

    /** @param {import('page/map.js').PlaceMap} map */
    attach(map) {
        this.map = map;
        this.layer.addTo(map.leaflet);
    }

    /**
     * @param {Box|null} box
     * @param {boolean} excluded Whether the rule leaves it out.
     */
    show(box, excluded) {
        this.box = box;
        this.problem = null;
        this.layer.clearLayers();
        this.outline = null;
        this.handles = [];
        if (box && this.map) {
            const style = excluded ? 'outside' : '';
            this.outline = L.rectangle(corners(box), {
                className: `box draft ${style}`,
                bubblingMouseEvents: false,
            }).addTo(this.layer);
            this.makeDraggable(this.outline.getElement());
            this.handles = [...EDGES, 'whole'].map((name, part) =>
                this.addHandle(name, part, style),
            );
        }
        this.redraw();
    }

    /**
     * @param {string} name
     * @param {number} part
     * @param {string} style
     */
    addHandle(name, part, style) {
        const icon = L.divIcon({className: `handle ${name} ${style}`, iconSize: [32, 32]});
        const zIndexOffset = part === WHOLE ? 900 : 1000;
        const handle = L.marker([0, 0], {icon, draggable: true, zIndexOffset}).addTo(this.layer);
        handle.on('drag', () => this.move(part, handle.getLatLng()));
        handle.on('dragend', () => this.redraw());
        const element = handle.getElement();
        element.setAttribute('role', part === WHOLE ? 'button' : 'slider');
        element.setAttribute(
            'aria-label',
            part === WHOLE ? 'Whole place' : `${capitalised(name)} edge`,
        );
        element.addEventListener('keydown', event => this.nudge(part, event));
        return handle;
    }

    /** @param {SVGElement} element A mouse can drag it. A finger on it scrolls the page. */
    makeDraggable(element) {
        element.addEventListener('pointerdown', down => {
            const leaflet = this.map?.leaflet;
            if (down.pointerType !== 'mouse' || down.button !== 0 || !leaflet || !this.box) return;
            down.preventDefault();
            down.stopPropagation();
            element.setPointerCapture(down.pointerId);
            const [lat, lng] = centreOf(this.box);
            const from = leaflet.mouseEventToLatLng(down);
            element.onpointermove = event => {
                const to = leaflet.mouseEventToLatLng(event);
                this.centre({lat: lat + to.lat - from.lat, lng: lng + to.lng - from.lng});
            };
        });
        element.addEventListener('lostpointercapture', () => (element.onpointermove = null));
    }

    typed() {
        const box = /** @type {Box} */ (this.inputs.map(input => input.valueAsNumber));
        this.problem = problemOf(box);
        if (this.problem) return this.changed(null);
        this.box = box;
        this.drawBox();
        this.follow();
        this.changed(box);
    }

    follow() {
        const inSight = this.box && this.map?.leaflet.getBounds().contains(corners(this.box));
        if (!inSight) this.map?.frame([this.box], 56);
    }

    /**
     * @param {number} part
     * @param {KeyboardEvent} event
     */
    nudge(part, event) {
        const arrow = ARROWS[event.key];
        if (!arrow || !this.map) return;
        event.preventDefault();
        event.stopPropagation();
        if (part !== WHOLE && arrow[1 - (part % 2)] === 0) return;
        const step = event.shiftKey ? 20 : 4;
        const {leaflet} = this.map;
        const {x, y} = leaflet.latLngToContainerPoint(this.handles[part].getLatLng());
        this.move(part, leaflet.containerPointToLatLng([x + step * arrow[0], y + step * arrow[1]]));
        this.follow();
    }

    /**
     * An edge stops at the opposite one: past it, a box would go the long way round the world.
     * @param {number} part
     * @param {L.LatLng} to
     */
    move(part, to) {
        if (!this.box) return;
        if (part === WHOLE) return this.centre(to);
        const opposite = corners(this.box).flat()[(part + 2) % 4];
        const wanted = part % 2 ? to.lng : to.lat;
        /** @type {Box} */
        const box = [...this.box];
        if (part < 2 ? wanted < opposite : wanted > opposite) box[part] = wrapped(to)[part % 2];
        this.moved(box);
    }

    /** @param {L.LatLng} to */
    centre({lat, lng}) {
        if (!this.box) return;
        const [[south, west], [north, east]] = corners(this.box);
        const [tall, wide] = [(north - south) / 2, (east - west) / 2];
        if (Math.abs(lat) + tall > 90) return;
        this.moved([
            ...wrapped({lat: lat - tall, lng: lng - wide}),
            ...wrapped({lat: lat + tall, lng: lng + wide}),
        ]);
    }

    /** @param {Box} box */
    moved(box) {
        this.box = box;
        this.problem = null;
        this.redraw();
        this.changed(box);
    }

    redraw() {
        this.inputs.forEach((input, edge) => (input.value = String(this.box?.[edge] ?? '')));
        this.drawBox();
    }

    drawBox() {
        const {box} = this;
        if (!box) return;
        const [[south, west], [north, east]] = corners(box);
        const [lat, lon] = centreOf(box);
        /** @type {Position[]} */
        const middles = [
            [south, lon],
            [lat, west],
            [north, lon],
            [lat, east],
            [lat, lon],
        ];
        this.outline?.setBounds(corners(box));
        this.handles.forEach((handle, part) => {
            const element = handle.setLatLng(middles[part]).getElement();
            if (part !== WHOLE) element.setAttribute('aria-valuenow', String(box[part]));
        });
    }
}

/** @param {Box} box */
function problemOf([south, west, north, east]) {
    if (Number.isNaN(south + west + north + east)) return 'Each edge needs a number of degrees.';
    if (Math.max(-south, north) > 90) return 'North and south run from -90 to 90.';
    if (Math.max(Math.abs(west), Math.abs(east)) > 180)
        return 'East and west run from -180 to 180.';
    if (south > north) return 'The south edge is north of the north edge.';
    const longWay = west > east && west - east < 180;
    return longWay
        ? 'The west edge is east of the east edge, so the place would go round the world.'
        : null;
}
