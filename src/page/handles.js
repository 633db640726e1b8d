// A box whose edges can be dragged, moved by the arrow keys, or typed.

import {capitalised, h, labelled} from 'page/dom.js';
import {corners, wrapped} from 'page/regions.js';

/** In the order of a Box. */
const EDGES = ['south', 'west', 'north', 'east'];

/** @type {Record<string, [number, number]|undefined>} */
export const ARROWS = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

export class BoxHandles {
    /**
     * @param {import('page/map.js').PlaceMap} map
     * @param {() => void} changed
     */
    constructor(map, changed) {
        this.map = map.leaflet;
        this.changed = changed;
        /** @type {Box} */
        this.box = [0, 0, 0, 0];
        this.layer = L.layerGroup().addTo(this.map);
        this.outline = L.rectangle(corners(this.box), {className: 'box draft', interactive: false});
        this.handles = EDGES.map((_, edge) => this.makeHandle(edge));
        this.inputs = EDGES.map((_, edge) => this.makeInput(edge));
        this.element = h(
            'div',
            'edges',
            this.inputs.map((input, edge) => labelled(capitalised(EDGES[edge]), input)),
        );
    }

    /** @param {Box|null} box */
    show(box) {
        this.layer.clearLayers();
        this.element.hidden = !box;
        for (const input of this.inputs) input.disabled = !box;
        if (!box) return;
        this.box = [...box];
        this.outline.addTo(this.layer);
        this.handles.forEach((handle, edge) => {
            const element = handle.addTo(this.layer).getElement();
            element.setAttribute('role', 'slider');
            element.setAttribute('aria-label', `${capitalised(EDGES[edge])} edge`);
            element.addEventListener('keydown', event => this.nudge(edge, event));
        });
        this.redraw();
    }

    /** @returns {Box} The middle third of what the map shows. */
    middle() {
        const {x, y} = this.map.getSize();
        const southWest = wrapped(this.map.containerPointToLatLng([x / 3, (2 * y) / 3]));
        const northEast = wrapped(this.map.containerPointToLatLng([(2 * x) / 3, y / 3]));
        return [...southWest, ...northEast];
    }

    /** @param {number} edge */
    makeHandle(edge) {
        const icon = L.divIcon({className: `handle ${EDGES[edge]}`, iconSize: [32, 32]});
        const handle = L.marker([0, 0], {icon, draggable: true, zIndexOffset: 1000});
        handle.on('drag', () => this.move(edge, handle.getLatLng()));
        handle.on('dragend', () => {
            this.redraw();
            this.changed();
        });
        return handle;
    }

    /** @param {number} edge */
    makeInput(edge) {
        const most = edge % 2 ? 180 : 90;
        const input = h('input', {
            type: 'number',
            step: 'any',
            min: -most,
            max: most,
            required: true,
        });
        input.addEventListener('change', () => {
            if (!input.reportValidity()) return;
            this.box[edge] = input.valueAsNumber;
            this.redraw();
            this.changed();
        });
        return input;
    }

    /**
     * @param {number} edge
     * @param {KeyboardEvent} event
     */
    nudge(edge, event) {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        event.stopPropagation();
        if (arrow[1 - (edge % 2)] === 0) return;
        const step = event.shiftKey ? 20 : 4;
        const {x, y} = this.map.latLngToContainerPoint(this.handles[edge].getLatLng());
        this.move(
            edge,
            this.map.containerPointToLatLng([x + step * arrow[0], y + step * arrow[1]]),
        );
        this.changed();
    }

    /**
     * An edge stops at the opposite one: past it, a box would go the long way round the world.
     * @param {number} edge
     * @param {L.LatLng} to
     */
    move(edge, to) {
        const drawn = corners(this.box).flat();
        const opposite = (edge + 2) % 4;
        const wanted = edge % 2 ? to.lng : to.lat;
        const crosses = edge < 2 ? wanted >= drawn[opposite] : wanted <= drawn[opposite];
        if (!crosses) this.box[edge] = wrapped(to)[edge % 2];
        this.redraw();
    }

    redraw() {
        const [[south, west], [north, east]] = corners(this.box);
        const [lat, lon] = [(south + north) / 2, (west + east) / 2];
        /** @type {Position[]} */
        const middles = [
            [south, lon],
            [lat, west],
            [north, lon],
            [lat, east],
        ];
        this.outline.setBounds(corners(this.box));
        middles.forEach((middle, edge) => {
            const degrees = String(this.box[edge]);
            this.handles[edge]
                .setLatLng(middle)
                .getElement()
                .setAttribute('aria-valuenow', degrees);
            this.inputs[edge].value = degrees;
        });
    }
}
